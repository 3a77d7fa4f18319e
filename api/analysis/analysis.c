#include "api/analysis/analysis.h"

#include "api/analysis/data_columns.h"
#include "api/analysis/extracted_columns.h"
#include "api/analysis/match_columns.h"
#include "api/analysis/views.h"
#include "graph/settings.h"
#include "graph/store/reader.h"
#include "metrics/ranks.h"

SgAnalysis *sg_analysis_new(SgSite *site, const SgAnalysisOptions *options, GError **error) {
    g_autoptr(SgAnalysis) analysis = g_new0(SgAnalysis, 1);
    analysis->site = site;
    analysis->options = *options;
    if (options->group != SG_GROUP_NONE && !options->style.size_by)
        analysis->options.style.size_by = "pages";
    g_mutex_init(&analysis->roles_lock);
    g_mutex_init(&analysis->facts_lock);
    analysis->names = g_string_chunk_new(1024);
    if (!sg_analysis_build_view(analysis, error))
        return NULL;
    analysis->pages = sg_table_new(analysis->view->row_count);
    if (!sg_add_extracted_columns(analysis, error))
        return NULL;
    if (options->patterns) {
        analysis->matches =
            sg_analysis_match(analysis, options->patterns, options->language, error);
        if (!analysis->matches)
            return NULL;
        analysis->match_columns = sg_add_match_columns(analysis, analysis->matches);
    }
    return sg_analysis_join_data(analysis, error) ? g_steal_pointer(&analysis) : NULL;
}

SgAnalysis *sg_analysis_open(const char *store, const SgAnalysisOptions *options, GError **error) {
    SgSite *site = sg_store_open(store, options->threads, error);
    return site ? sg_analysis_new(site, options, error) : NULL;
}

void sg_analysis_free(SgAnalysis *analysis) {
    if (!analysis)
        return;
    g_clear_pointer(&analysis->figures, sg_figures_free);
    g_clear_pointer(&analysis->content, sg_content_free);
    sg_content_cache_free(analysis->content_cache);
    g_clear_pointer(&analysis->matches, sg_matches_free);
    sg_roles_free(analysis->roles);
    g_mutex_clear(&analysis->roles_lock);
    sg_facts_free(analysis->facts);
    g_mutex_clear(&analysis->facts_lock);
    g_strfreev(analysis->extracted_columns);
    sg_url_filter_free(analysis->filter);
    g_strfreev(analysis->match_columns);
    sg_data_join_free(analysis->data);
    g_strfreev(analysis->data_columns);
    sg_weights_free(analysis->weights);
    g_strfreev(analysis->estimated_columns);
    g_free(analysis->structural);
    g_free(analysis->parents);
    g_free(analysis->template_links);
    g_free(analysis->template_edges);
    g_free((void *)analysis->sections);
    g_string_chunk_free(analysis->names);
    sg_table_free(analysis->pages);
    sg_view_free(analysis->view);
    sg_site_free(analysis->site);
    g_free(analysis);
}

SgTable *sg_analysis_nodes(SgAnalysis *analysis, const char *const *names, GError **error) {
    if (!sg_analysis_require(analysis, names, error))
        return NULL;
    return sg_table_borrow(analysis->pages, names, analysis->view->graph->node_count, error);
}

SgMatches *sg_analysis_match(const SgAnalysis *analysis, const SgPatterns *patterns,
                             const char *language, GError **error) {
    SgMatches *matches =
        sg_matches_new(analysis->site, patterns, language, analysis->options.threads, error);
    if (matches)
        sg_matches_filter(matches, analysis->filter);
    return matches;
}

static void add_cell(SgTable *table, GArray *row, const char *name, SgType type, SgCell cell) {
    if (table->row_count == 0)
        sg_table_add(table, name, type);
    g_array_append_val(row, cell);
}

uint32_t sg_analysis_orphan_count(const SgAnalysis *analysis) {
    const SgView *view = analysis->view;
    if (!view->is_cut)
        return view->site->info.orphan_count - view->site->info.unreached_count;
    uint32_t count = 0;
    for (uint32_t url = view->site->graph->node_count; url < sg_site_page_count(view->site); url++)
        count += view->rows[url] != SG_NONE &&
                 !(view->site->urls && sg_url_is_unreached_page(&view->site->urls[url]));
    return count;
}

bool sg_analysis_add_summary(SgAnalysis *analysis, const char *name, SgTable *table,
                             GError **error) {
    const SgFigures *figures = sg_analysis_figures(analysis, error);
    if (!figures)
        return false;
    const SgSiteInfo *info = &analysis->site->info;
    g_autoptr(GArray) row = g_array_new(FALSE, FALSE, sizeof(SgCell));
    g_autofree char *store = g_utf8_make_valid(name, -1);
    add_cell(table, row, "store", SG_TEXT, (SgCell){.text = store});
    add_cell(table, row, "site", SG_TEXT, (SgCell){.text = info->name});
    for (size_t i = 0; i < figures->summary->columns->len; i++) {
        const SgColumn *column = sg_table_at(figures->summary, i);
        add_cell(table, row, column->name, column->type, column->cells[0]);
    }
    add_cell(table, row, "orphans", SG_INTEGER,
             (SgCell){.integer = sg_analysis_orphan_count(analysis)});
    add_cell(table, row, "complete", SG_BOOLEAN, (SgCell){.integer = !info->incomplete});
    add_cell(table, row, "incomplete_reason", SG_TEXT, (SgCell){.text = info->incomplete});
    g_autofree char *filter =
        sg_describe_url_filter(analysis->options.include, analysis->options.exclude);
    if (filter)
        add_cell(table, row, "filter", SG_TEXT, (SgCell){.text = filter});
    g_autofree char *crawl_filter = sg_describe_crawl_filter(info);
    add_cell(table, row, "crawl_filter", SG_TEXT, (SgCell){.text = crawl_filter});
    add_cell(table, row, "rendering", SG_TEXT, (SgCell){.text = info->rendered});
    sg_table_append(table, (SgCell *)row->data);
    return true;
}

typedef struct {
    const SgGraph *graph;
    SgTable *ranks;
    GError *error;
} PagerankTask;

static void *run_pagerank(void *data) {
    PagerankTask *task = data;
    sg_add_pagerank(task->graph, task->ranks, &task->error);
    return NULL;
}

/* PageRank and much of the layout are single-threaded, so they run concurrently. */
static bool rank_and_lay_out(SgAnalysis *analysis, GError **error) {
    static const char *const names[] = {"x", "y", "pagerank", NULL};
    if (sg_table_find(analysis->pages, "pagerank") || sg_table_find(analysis->pages, "x"))
        return sg_analysis_require(analysis, names, error);
    g_autoptr(SgTable) ranks = sg_table_new(analysis->pages->row_count);
    PagerankTask task = {analysis->view->graph, ranks, NULL};
    GThread *thread = g_thread_new("pagerank", run_pagerank, &task);
    bool has_layout = sg_analysis_require(analysis, (const char *[]){"x", NULL}, error);
    g_thread_join(thread);
    if (task.error) {
        g_propagate_error(has_layout ? error : NULL, task.error);
        return false;
    }
    memcpy(sg_table_add(analysis->pages, "pagerank", SG_REAL), sg_table_at(ranks, 0)->cells,
           ranks->row_count * sizeof(SgCell));
    return has_layout;
}

SgTable *sg_analysis_map(SgAnalysis *analysis, SgMap *map, GError **error) {
    const SgStyleOptions *style = &analysis->options.style;
    /* The user's columns come first, so that a wrong name fails before the layout is computed. */
    const char *const names[] = {style->color_by ? style->color_by : "section",
                                 style->size_by ? style->size_by : "url",
                                 "url",
                                 "title",
                                 "depth",
                                 "inlinks",
                                 "outlinks",
                                 "section",
                                 "generated",
                                 NULL};
    if (!sg_analysis_require(analysis, names, error) || !rank_and_lay_out(analysis, error))
        return NULL;
    const SgView *view = analysis->view;
    SgTable *nodes = sg_table_borrow(analysis->pages, NULL, view->graph->node_count, error);
    *map = (SgMap){
        .site = &analysis->site->info,
        .graph = view->graph,
        .nodes = nodes,
        .start = view->start,
        .style = *style,
        .layout = sg_layout_names[analysis->options.layout],
        .structural = analysis->structural,
        .threads = analysis->options.threads,
        .parents = analysis->parents,
        .pages = analysis->pages,
    };
    return nodes;
}
