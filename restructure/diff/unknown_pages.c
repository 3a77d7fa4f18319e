#include "restructure/diff/unknown_pages.h"

static bool was_never_met(const SgVersion *version, uint32_t page, const SgVersion *other) {
    return sg_version_is_unpaired(version, page) &&
           sg_version_find_or_alias(other, version->paths[page]) == SG_NONE;
}

void sg_mark_unfetched_pages(SgVersion *version, const SgVersion *other) {
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t page = 0; page < version->page_count; page++) {
        if (!sg_version_is_unpaired(version, page))
            continue;
        uint32_t url = sg_version_find_or_alias(other, version->paths[page]);
        uint32_t end = sg_url_landing(other->urls, url);
        version->unknown[page] = end != SG_NONE && sg_url_is_unsettled(&other->urls[end]);
        if (version->unknown[page] && page < version->graph->node_count)
            g_array_append_val(queue, page);
    }
    const SgGraph *graph = version->graph;
    for (guint head = 0; head < queue->len; head++) {
        uint32_t page = g_array_index(queue, uint32_t, head);
        for (uint32_t edge = graph->first[page]; edge < graph->first[page + 1]; edge++) {
            uint32_t next = version->representatives[graph->target[edge]];
            if (!version->unknown[next] && was_never_met(version, next, other)) {
                version->unknown[next] = true;
                g_array_append_val(queue, next);
            }
        }
    }
}

static bool has_sitemap(const SgVersion *version) {
    for (uint32_t page = 0; page < version->page_count; page++)
        if (version->urls[page].flags & SG_URL_IN_SITEMAP)
            return true;
    return false;
}

/* An incomplete crawl can miss any page. A complete one misses an orphan that nothing lists, and
 * what its --include, --exclude or --stay-in-folder leaves out. */
void sg_mark_possibly_missed_pages(SgVersion *version, const SgVersion *other) {
    bool other_has_sitemap = has_sitemap(other);
    for (uint32_t page = 0; page < version->page_count; page++) {
        bool would_be_found =
            version->is_node[page] || other->is_folder ||
            (other_has_sitemap && (version->urls[page].flags & SG_URL_IN_SITEMAP));
        if (version->partners[page] != SG_NONE)
            version->unknown[page] = false;
        else if (other->site->info.incomplete || !would_be_found ||
                 sg_version_filters_out(other, version->paths[page]))
            version->unknown[page] |= was_never_met(version, page, other);
    }
}
