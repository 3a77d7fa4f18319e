#include "api/analysis/views.h"

#include "api/analysis/find_url.h"
#include "api/analysis/page_sections.h"
#include "api/analysis/view_filter.h"
#include "base/error.h"
#include "graph/indexing.h"
#include "graph/url_filter.h"

#include <string.h>

static bool apply_filter(SgAnalysis *analysis, SgView *view, GError **error) {
    const SgUrlRecord *urls = sg_site_urls(view->site, error);
    if (!urls)
        return false;
    g_autofree bool *kept = g_new0(bool, (size_t)view->row_count + 1);
    for (uint32_t row = 0; row < view->row_count; row++)
        kept[row] = !sg_url_filter_refusal(analysis->filter, urls[view->urls[row]].url);
    if (!memchr(kept, true, view->row_count) && !analysis->options.may_be_empty) {
        g_autofree char *filter = sg_describe_filter(&analysis->options);
        return sg_fail(error, "%s leaves no page of %s", filter, view->site->info.name);
    }
    sg_view_keep_rows(view, kept);
    return true;
}

static bool keep_indexable(SgView *view, GError **error) {
    if (!sg_site_urls(view->site, error) || !sg_site_links(view->site, error))
        return false;
    g_autofree SgIndexing *indexing = sg_find_indexing(view->site);
    g_autofree bool *kept = g_new0(bool, (size_t)view->row_count + 1);
    for (uint32_t row = 0; row < view->row_count; row++)
        kept[row] = indexing[view->urls[row]] == SG_INDEXABLE;
    if (!memchr(kept, true, view->row_count))
        return sg_fail(error, "no page of %s is indexable; the column indexable_reason says why",
                       view->site->info.name);
    sg_view_keep_rows(view, kept);
    return true;
}

uint32_t sg_find_node(const SgView *view, const char *typed, GError **error) {
    uint32_t url = view->nodes == SG_NODES_ALL ? sg_find_typed_url(view->site, typed, error)
                                               : sg_find_typed_page(view->site, typed, error);
    if (url == SG_NONE)
        return SG_NONE;
    if (view->rows[url] < view->graph->node_count)
        return view->rows[url];
    const char *cause = "is left out by `nodes`, `include`, `exclude`, `only` or `around`";
    if (view->site->urls[url].kind == SG_URL_EXTERNAL)
        cause = "is external";
    else if (view->nodes == SG_NODES_PAGES && url >= view->site->graph->node_count)
        cause = "is an orphan: no path leads to it from the start page; `nodes` all includes it";
    sg_fail(error, "%s %s", view->site->urls[url].url, cause);
    return SG_NONE;
}

/* Keeps the pages within `radius` links from the page, and those within `radius` links to it.
 * Ignoring the direction of links would include the whole site, by way of any page in the menu. */
static bool keep_neighbourhood(SgView *view, const char *typed, uint32_t radius, GError **error) {
    uint32_t centre = sg_find_node(view, typed, error);
    if (centre == SG_NONE)
        return false;
    const SgGraph *reversed = sg_graph_reversed(view->graph);
    g_autofree uint32_t *from = sg_graph_depths(view->graph, centre, NULL);
    g_autofree uint32_t *to = sg_graph_depths(reversed, centre, NULL);
    g_autofree bool *kept = g_new0(bool, view->row_count);
    for (uint32_t v = 0; v < view->graph->node_count; v++)
        kept[v] = MIN(from[v], to[v]) <= MIN(radius, SG_NONE - 1);
    sg_view_keep(view, kept, centre);
    return true;
}

static bool group_rows(SgAnalysis *analysis, GError **error) {
    g_autofree const char **names = sg_group_names(analysis, analysis->options.group, error);
    if (names)
        sg_view_collapse(analysis->view, names);
    return names;
}

bool sg_analysis_build_view(SgAnalysis *analysis, GError **error) {
    const SgAnalysisOptions *options = &analysis->options;
    if (options->radius && !options->around)
        return sg_fail_usage(error, "`radius` needs `around` URL");
    if ((options->include || options->exclude) &&
        !(analysis->filter = sg_url_filter_new(options->include, options->exclude, error)))
        return false;
    bool only_indexable = options->nodes == SG_NODES_INDEXABLE;
    SgView *view = analysis->view =
        sg_view_new(analysis->site, only_indexable ? SG_NODES_PAGES : options->nodes, error);
    if (!view)
        return false;
    if (options->links == SG_LINKS_CONTENT) {
        if (!sg_analysis_template_links(analysis, error))
            return false;
        if (memchr(analysis->template_links, true, analysis->site->links->count))
            sg_view_leave_out(view, analysis->template_links);
    }
    return (!only_indexable || keep_indexable(view, error)) &&
           (!analysis->filter || apply_filter(analysis, view, error)) &&
           (!options->only || sg_view_keep_matching(view, options->only, error)) &&
           (!options->around ||
            keep_neighbourhood(view, options->around, MAX(options->radius, 1), error)) &&
           (options->group == SG_GROUP_NONE || group_rows(analysis, error));
}
