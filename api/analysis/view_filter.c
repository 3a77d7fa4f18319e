#include "api/analysis/view_filter.h"

#include "base/error.h"
#include "graph/url_filter.h"

#include <string.h>

static uint32_t nearest_kept_row(const SgView *view, const bool *kept) {
    const SgSite *site = view->site;
    g_autofree uint32_t *depths = sg_graph_depths(site->graph, site->start, NULL);
    uint32_t nearest = SG_NONE;
    for (uint32_t page = 0, min_depth = SG_NONE; page < site->graph->node_count; page++) {
        if (view->rows[page] != SG_NONE && kept[view->rows[page]] && depths[page] < min_depth) {
            min_depth = depths[page];
            nearest = view->rows[page];
        }
    }
    return nearest;
}

void sg_view_keep_rows(SgView *view, const bool *kept) {
    sg_view_keep(view, kept, nearest_kept_row(view, kept));
}

bool sg_view_keep_matching(SgView *view, const char *pattern, GError **error) {
    g_autoptr(GRegex) regex = sg_url_pattern_new(pattern, "`only`", error);
    const SgUrlRecord *urls = regex ? sg_site_urls(view->site, error) : NULL;
    if (!urls)
        return false;
    g_autofree bool *kept = g_new0(bool, (size_t)view->row_count + 1);
    for (uint32_t row = 0; row < view->row_count; row++)
        kept[row] = sg_url_first_match(&regex, 1, urls[view->urls[row]].url) == 0;
    if (!memchr(kept, true, view->row_count))
        return sg_fail(error, "`only` '%s' matches no page of %s", pattern, view->site->info.name);
    sg_view_keep_rows(view, kept);
    return true;
}
