#include "graph/site.h"

#include "base/large_array.h"
#include "graph/data/user_data.h"

#include <string.h>
#include <unistd.h>

const char *const sg_url_kind_names[SG_URL_KIND_COUNT + 1] = {
    "page", "redirect", "broken", "file", "blocked", "skipped", "external", "copy", "tool", NULL,
};

SgSite *sg_site_new(void) {
    SgSite *site = g_new0(SgSite, 1);
    site->start = SG_NONE;
    site->responses_fd = -1;
    site->memory = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    return site;
}

void sg_site_close_store(SgSite *site) {
    if (site->loader)
        site->loader->close(site);
    site->loader = NULL;
}

void sg_site_free(SgSite *site) {
    if (!site)
        return;
    g_free(site->info.start_url);
    g_free(site->info.name);
    g_free(site->info.time);
    g_free(site->info.settings);
    g_free(site->info.incomplete);
    g_free(site->info.rendered);
    sg_graph_free(site->graph);
    g_free(site->urls);
    sg_links_free(site->links);
    sg_user_data_free(site->data);
    g_clear_pointer(&site->resources, g_array_unref);
    g_clear_pointer(&site->sitemap_alternates, g_array_unref);
    sg_site_close_store(site);
    if (site->responses_fd >= 0)
        close(site->responses_fd);
    g_ptr_array_unref(site->memory);
    g_free(site);
}

void sg_links_free(SgLinks *links) {
    if (!links)
        return;
    g_free(links->items);
    g_free((void *)links->texts);
    g_free(links);
}

const SgUrlRecord *sg_site_urls(SgSite *site, GError **error) {
    return !site->loader || site->loader->load_urls(site, error) ? site->urls : NULL;
}

const SgLinks *sg_site_links(SgSite *site, GError **error) {
    return !site->loader || site->loader->load_links(site, error) ? site->links : NULL;
}

uint32_t sg_url_landing(const SgUrlRecord *urls, uint32_t url) {
    if (url == SG_NONE)
        return SG_NONE;
    for (int hops = 0; urls[url].redirect != SG_NONE; hops++) {
        if (hops == SG_MOST_REDIRECTS)
            return SG_NONE;
        url = urls[url].redirect;
    }
    return url;
}

bool sg_url_is_soft_404(const SgUrlRecord *url) {
    return url->kind == SG_URL_BROKEN && sg_url_has_reason(url, SG_REASON_SOFT_404);
}

bool sg_url_is_unsettled(const SgUrlRecord *url) {
    return url->kind == SG_URL_SKIPPED || url->kind == SG_URL_BLOCKED ||
           (url->kind != SG_URL_PAGE && (url->flags & SG_URL_UNREACHED));
}

SgGraph *sg_graph_of_links(const SgLinks *links, const uint32_t *sources, const uint32_t *targets,
                           uint32_t node_count, const bool *left_out) {
    /* Pages repeat their links many times over; adding those up here saves most of the memory. */
    g_autofree SgEdge *edges = sg_new_large(SgEdge, links->count + 1);
    g_autofree uint32_t *count_after =
        sg_new_large0(uint32_t, (size_t)node_count + 1); /* By target. */
    uint32_t count = 0;
    uint32_t count_before_source = 0;
    for (size_t i = 0; i < links->count; i++) {
        const SgLink *link = &links->items[i];
        if (i + 2 * (size_t)SG_PREFETCH_AHEAD < links->count) {
            __builtin_prefetch(&targets[link[2 * (size_t)SG_PREFETCH_AHEAD].target]);
            __builtin_prefetch(
                &count_after[MIN(targets[link[SG_PREFETCH_AHEAD].target], node_count)]);
        }
        SgEdge edge = {sources[link->source], targets[link->target], 1};
        if (edge.source == SG_NONE || edge.target == SG_NONE || (left_out && left_out[i]))
            continue;
        if (count > 0 && edges[count - 1].source != edge.source)
            count_before_source = count;
        if (count_after[edge.target] > count_before_source) {
            edges[count_after[edge.target] - 1].weight++;
        } else {
            edges[count++] = edge;
            count_after[edge.target] = count;
        }
    }
    return sg_graph_new_taking_edges(node_count, g_steal_pointer(&edges), count);
}

void sg_url_record_renumber(SgUrlRecord *record, SgRenumbering *number_of, void *data) {
    if (record->redirect != SG_NONE)
        record->redirect = number_of(data, record->redirect);
    if (record->canonical != SG_NONE)
        record->canonical = number_of(data, record->canonical);
}

uint32_t sg_number_in_array(void *numbers, uint32_t url) {
    return ((const uint32_t *)numbers)[url];
}

const char *sg_reason_text(SgReason reason) {
    static const char *const texts[] = {
        [SG_REASON_SOFT_404] = "soft 404",
        [SG_REASON_ONLY_CANONICAL] = "it is only named as a canonical URL",
        [SG_REASON_OTHER_WORKER] = "it belongs to another worker",
        [SG_REASON_MAX_PAGES] = "the crawl stopped at --max-pages",
        [SG_REASON_MAX_HOST_PAGES] = "its host has had --max-host-pages",
        [SG_REASON_MAX_DEPTH] = "it lies beyond --max-depth",
        [SG_REASON_EXCLUDED] = "it matches --exclude",
        [SG_REASON_NOT_INCLUDED] = "it does not match --include",
        [SG_REASON_OUTSIDE_FOLDER] = "it lies outside the start's folder (--stay-in-folder)",
    };
    return texts[reason];
}

bool sg_url_has_reason(const SgUrlRecord *record, SgReason reason) {
    return strcmp(record->reason, sg_reason_text(reason)) == 0;
}
