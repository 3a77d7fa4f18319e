#include "api/analysis/click_path.h"

#include "api/analysis/views.h"
#include "base/error.h"

#include <string.h>

/* Of several links for one step, the table shows the best: one with anchor text, and then one that
 * is no template link. */
static int link_score(const SgAnalysis *analysis, size_t link) {
    return 1 + 2 * (analysis->site->links->items[link].anchor != 0) +
           !analysis->template_links[link];
}

/* `steps` gives each row's position on the path, or SG_NONE. */
static void describe_links(const SgAnalysis *analysis, const uint32_t *steps, SgTable *path) {
    const SgSite *site = analysis->site;
    const uint32_t *rows = analysis->view->rows;
    const bool *left_out = sg_analysis_ignored_links(analysis);
    SgCell *anchors = sg_table_add(path, "anchor", SG_TEXT);
    SgCell *templates = sg_table_add(path, "template", SG_BOOLEAN);
    g_autofree int *best_scores = g_new0(int, path->row_count);
    for (size_t i = 0; i < site->links->count; i++) {
        const SgLink *link = &site->links->items[i];
        uint32_t source = rows[link->source];
        if (source == SG_NONE || steps[source] == SG_NONE || (left_out && left_out[i]))
            continue;
        uint32_t step = steps[source] + 1;
        const uint32_t ends[] = {link->target, sg_url_landing(site->urls, link->target)};
        for (size_t end = 0; end < G_N_ELEMENTS(ends); end++) {
            uint32_t row = ends[end] == SG_NONE ? SG_NONE : rows[ends[end]];
            if (row == SG_NONE || steps[row] != step ||
                link_score(analysis, i) <= best_scores[step])
                continue;
            best_scores[step] = link_score(analysis, i);
            anchors[step].text = site->links->texts[link->anchor];
            templates[step].integer = analysis->template_links[i];
        }
    }
}

static SgTable *path_table(const SgAnalysis *analysis, const uint32_t *parents, uint32_t target,
                           uint32_t clicks) {
    g_autofree uint32_t *steps = g_new(uint32_t, analysis->view->row_count);
    memset(steps, 0xFF, sizeof *steps * analysis->view->row_count);
    g_autofree size_t *rows = g_new(size_t, (size_t)clicks + 1);
    for (uint32_t step = clicks + 1, v = target; step-- > 0; v = parents[v]) {
        rows[step] = v;
        steps[v] = step;
    }
    g_autoptr(SgTable) path = sg_table_select(
        analysis->pages, (const char *[]){"url", "title", NULL}, rows, (size_t)clicks + 1, NULL);
    SgCell *numbers = sg_table_add(path, "step", SG_INTEGER);
    for (uint32_t step = 0; step <= clicks; step++)
        numbers[step].integer = step;
    describe_links(analysis, steps, path);
    return sg_table_select(path,
                           (const char *[]){"step", "anchor", "url", "title", "template", NULL},
                           NULL, path->row_count, NULL);
}

SgTable *sg_click_path(SgAnalysis *analysis, const char *from, const char *to, GError **error) {
    const SgView *view = analysis->view;
    if (!from && view->start == SG_NONE) {
        sg_fail_usage(error, "%s has no start page; name both ends of the path",
                      analysis->site->info.name);
        return NULL;
    }
    uint32_t source = from ? sg_find_node(view, from, error) : view->start;
    uint32_t target = source == SG_NONE ? SG_NONE : sg_find_node(view, to, error);
    if (target == SG_NONE || !sg_analysis_require(analysis, (const char *[]){"url", NULL}, error) ||
        !sg_analysis_template_links(analysis, error))
        return NULL;
    g_autofree uint32_t *parents = g_new(uint32_t, view->graph->node_count);
    g_autofree uint32_t *depths = sg_graph_depths(view->graph, source, parents);
    if (depths[target] != SG_NONE)
        return path_table(analysis, parents, target, depths[target]);
    const SgCell *urls = sg_table_cells(analysis->pages, "url");
    sg_fail(error, "no path%s leads from %s to %s",
            sg_analysis_ignored_links(analysis) ? " of content links" : "", urls[source].text,
            urls[target].text);
    return NULL;
}
