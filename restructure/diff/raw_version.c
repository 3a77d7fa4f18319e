#include "restructure/diff/raw_version.h"

#include "page/strings.h"
#include "page/url/url_query.h"
#include "restructure/diff/copies.h"

#include <string.h>

/* Whether a page already was what the other crawl's record calls it, and has not changed into that
 * since. A title that the home page has too is no evidence. */
static bool is_unchanged(const SgVersion *raw, uint32_t page, const SgUrlRecord *other) {
    const SgUrlRecord *own = &raw->urls[page];
    if (other->status == 0 || other->size == own->size)
        return true;
    return strcmp(other->title, own->title) == 0 &&
           (!sg_url_is_soft_404(other) || strcmp(own->title, raw->urls[0].title) != 0);
}

/* A new set of the paths, without values, that are those of tools and of nothing else. */
static GHashTable *tool_url_patterns(const SgVersion *classified) {
    GHashTable *addresses = g_hash_table_new_full(sg_string_hash, g_str_equal, g_free, NULL);
    for (uint32_t url = classified->page_count; url < classified->site->url_count; url++)
        if (classified->urls[url].kind == SG_URL_TOOL && strchr(classified->paths[url], '?'))
            g_hash_table_add(addresses, sg_path_without_values(classified->paths[url]));
    for (uint32_t page = 0; page < classified->page_count; page++) {
        g_autofree char *address = sg_path_without_values(classified->paths[page]);
        g_hash_table_remove(addresses, address);
    }
    return addresses;
}

static void ignore_tools(SgVersion *raw, const SgVersion *classified) {
    g_autoptr(GHashTable) addresses = tool_url_patterns(classified);
    for (uint32_t url = 0; url < raw->site->url_count; url++) {
        if (!raw->paths[url] || url == raw->site->start)
            continue;
        uint32_t found = sg_version_find(classified, raw->paths[url]);
        if (found == SG_NONE) {
            g_autofree char *address = sg_path_without_values(raw->paths[url]);
            raw->ignored[url] = g_hash_table_contains(addresses, address);
            continue;
        }
        const SgUrlRecord *other = &classified->urls[found];
        raw->ignored[url] = (other->kind == SG_URL_TOOL || sg_url_is_soft_404(other)) &&
                            (url >= raw->page_count || is_unchanged(raw, url, other));
    }
}

/* Where the other crawl met a page, its classification wins. Elsewhere that of sg_find_copies
 * stays. */
static void adopt_copies(SgVersion *raw, const SgVersion *classified) {
    for (uint32_t page = 0; page < raw->page_count; page++)
        if (sg_version_find(classified, raw->paths[page]) < classified->page_count)
            raw->originals[page] = SG_NONE;
    for (uint32_t page = 0; page < raw->page_count; page++) {
        uint32_t url = sg_version_find(classified, raw->paths[page]);
        uint32_t end = sg_version_landing(classified, url);
        if (end == SG_NONE || classified->urls[url].kind != SG_URL_COPY ||
            !is_unchanged(raw, page, &classified->urls[url]))
            continue;
        uint32_t original =
            sg_version_landing(raw, sg_version_find_or_alias(raw, classified->paths[end]));
        if (original != SG_NONE)
            sg_version_mark_copy(raw, raw->representatives[page], original);
    }
    for (uint32_t page = 0; page < raw->page_count; page++)
        raw->representatives[page] = sg_version_original(raw, raw->representatives[page]);
}

static SgGraph *graph_of_representatives(const SgVersion *raw, const SgLinks *links) {
    uint32_t url_count = raw->site->url_count;
    g_autofree uint32_t *sources = g_new(uint32_t, url_count + 1);
    g_autofree uint32_t *targets = g_new(uint32_t, url_count + 1);
    for (uint32_t url = 0; url < url_count; url++) {
        bool is_source =
            url < raw->page_count && !raw->ignored[url] && !sg_version_is_copy(raw, url);
        uint32_t end = sg_version_landing(raw, url);
        sources[url] = is_source ? raw->representatives[url] : SG_NONE;
        targets[url] = end == SG_NONE || raw->ignored[url] || raw->ignored[end] ? SG_NONE : end;
    }
    return sg_graph_of_links(links, sources, targets, raw->page_count, NULL);
}

static bool joins_nodes(uint32_t source, uint32_t target, const void *is_node) {
    return ((const bool *)is_node)[source] && ((const bool *)is_node)[target];
}

/* What only tools and copies lead to is an orphan, or was not even met by the other crawl. */
static void drop_cut_off_pages(SgVersion *raw, const SgVersion *classified) {
    const SgSite *site = raw->site;
    g_autofree uint32_t *before = sg_graph_depths(site->graph, site->start, NULL);
    g_autofree uint32_t *after = sg_graph_depths(raw->graph, sg_version_start(raw), NULL);
    for (uint32_t page = 0; page < raw->page_count; page++) {
        bool is_cut_off = page < site->graph->node_count && before[page] != SG_NONE &&
                          after[page] == SG_NONE && raw->representatives[page] == page;
        if (is_cut_off && !(raw->urls[page].flags & SG_URL_IN_SITEMAP))
            raw->ignored[page] |= sg_version_find_or_alias(classified, raw->paths[page]) == SG_NONE;
        raw->is_node[page] = (raw->is_node[page] && !is_cut_off) || after[page] != SG_NONE;
    }
    sg_graph_keep_edges(raw->own_graph, joins_nodes, raw->is_node);
}

bool sg_classify_like(SgVersion *raw, const SgVersion *classified, unsigned threads,
                      GError **error) {
    const SgLinks *links = sg_site_links(raw->site, error);
    ignore_tools(raw, classified);
    if (!links || !sg_find_copies(raw, threads, error))
        return false;
    adopt_copies(raw, classified);
    raw->graph = raw->own_graph = graph_of_representatives(raw, links);
    drop_cut_off_pages(raw, classified);
    return true;
}
