#include "api/analysis/state.h"

#include "graph/store/reader.h"
#include "metrics/templates/templates.h"

#include <malloc.h>

static bool is_large(const SgSite *site) {
    enum { MAX_EDGES_FOR_CONCURRENT_STEPS = 5000000 };
    return site->graph->edge_count > MAX_EDGES_FOR_CONCURRENT_STEPS;
}

bool sg_analysis_is_sequential(const SgAnalysis *analysis) {
    return analysis->options.threads == 1 || is_large(analysis->site);
}

void sg_analysis_end_step(const SgAnalysis *analysis) {
    if (sg_analysis_is_sequential(analysis))
        (void)malloc_trim(0);
}

void sg_analysis_expect_much_memory(SgAnalysis *analysis) {
    if (is_large(analysis->site))
        analysis->is_short_of_memory = true;
}

void sg_analysis_suspend_links(SgAnalysis *analysis) {
    if (analysis->is_short_of_memory)
        sg_store_unload_links(analysis->site);
}

bool sg_analysis_resume_links(SgAnalysis *analysis, bool has_succeeded, GError **error) {
    if (!analysis->is_short_of_memory)
        return has_succeeded;
    sg_analysis_end_step(analysis);
    return sg_store_reload_links(analysis->site, has_succeeded ? error : NULL) && has_succeeded;
}

const SgRoles *sg_analysis_roles(SgAnalysis *analysis, GError **error) {
    g_mutex_lock(&analysis->roles_lock);
    if (!analysis->roles)
        analysis->roles = sg_roles_new(analysis->site, analysis->options.threads, error);
    const SgRoles *roles = analysis->roles;
    g_mutex_unlock(&analysis->roles_lock);
    return roles;
}

const bool *sg_analysis_template_links(SgAnalysis *analysis, GError **error) {
    const SgRoles *roles = sg_analysis_roles(analysis, error);
    if (!roles)
        return NULL;
    if (g_once_init_enter(&analysis->template_links))
        g_once_init_leave(&analysis->template_links, sg_template_links(analysis->site, roles));
    return analysis->template_links;
}

static bool *edges_not_in(const SgGraph *graph, const SgGraph *content) {
    bool *is_missing = g_new(bool, (size_t)graph->edge_count + 1);
    for (uint32_t node = 0; node < graph->node_count; node++) {
        uint32_t next = content->first[node], end = content->first[node + 1];
        for (uint32_t edge = graph->first[node]; edge < graph->first[node + 1]; edge++) {
            while (next < end && content->target[next] < graph->target[edge])
                next++;
            is_missing[edge] = next == end || content->target[next] != graph->target[edge];
        }
    }
    return is_missing;
}

const bool *sg_analysis_template_edges(SgAnalysis *analysis, GError **error) {
    const bool *links = sg_analysis_template_links(analysis, error);
    if (!links)
        return NULL;
    if (g_once_init_enter(&analysis->template_edges)) {
        g_autoptr(SgGraph) content = sg_view_graph_without(analysis->view, links);
        g_once_init_leave(&analysis->template_edges, edges_not_in(analysis->view->graph, content));
    }
    return analysis->template_edges;
}

const SgFacts *sg_analysis_facts(SgAnalysis *analysis, GError **error) {
    g_mutex_lock(&analysis->facts_lock);
    if (!analysis->facts)
        analysis->facts = sg_facts_scan(analysis->site, analysis->options.threads, error);
    const SgFacts *facts = analysis->facts;
    g_mutex_unlock(&analysis->facts_lock);
    return facts;
}

void sg_analysis_take_content_cache(SgAnalysis *analysis, SgContentCache *cache) {
    analysis->content_cache = cache;
    if (is_large(analysis->site)) {
        g_clear_pointer(&analysis->content_cache, sg_content_cache_free);
        sg_analysis_end_step(analysis);
    }
}

const SgContent *sg_analysis_content(SgAnalysis *analysis, GError **error) {
    g_autoptr(SgContentCache) cache = g_steal_pointer(&analysis->content_cache);
    SgContentOptions options = {.with_ids = true,
                                .cache = cache,
                                .facts = g_steal_pointer(&analysis->blank_facts),
                                .roles = sg_analysis_roles(analysis, error),
                                .threads = analysis->options.threads};
    if (options.roles && !analysis->content)
        analysis->content = sg_content_scan(analysis->site, &options, error);
    return analysis->content;
}

/* Thread functions: both return a GError or NULL. */
static void *read_pages(void *analysis) {
    GError *error = NULL;
    sg_analysis_content(analysis, &error);
    return error;
}

static void *read_pages_and_links(void *analysis) {
    GError *error = read_pages(analysis);
    if (!error)
        sg_analysis_template_links(analysis, &error);
    return error;
}

GThread *sg_analysis_start_content(SgAnalysis *analysis, bool with_template_links) {
    if (with_template_links && !sg_analysis_is_sequential(analysis))
        return g_thread_new("content", read_pages_and_links, analysis);
    /* All that the reader needs of the links is found first, since a step may unload them. */
    if (is_large(analysis->site) && sg_analysis_roles(analysis, NULL)) {
        sg_analysis_expect_much_memory(analysis);
        if (!analysis->content)
            analysis->blank_facts = sg_facts_new(analysis->site, analysis->options.threads);
    }
    GThread *reader = g_thread_new("content", read_pages, analysis);
    /* They take the most memory, so they come before the columns. The reader meets any error too.
     */
    if (with_template_links)
        sg_analysis_template_edges(analysis, NULL);
    return reader;
}
bool sg_analysis_join_content(GThread *reader, bool has_succeeded, GError **error) {
    GError *read_error = reader ? g_thread_join(reader) : NULL;
    if (!read_error)
        return has_succeeded;
    g_propagate_error(has_succeeded ? error : NULL, read_error);
    return false;
}

void sg_analysis_forget_text(SgAnalysis *analysis) {
    if (sg_table_find(analysis->pages, "description"))
        return;
    g_clear_pointer(&analysis->content, sg_content_free);
    g_clear_pointer(&analysis->facts, sg_facts_free);
    sg_analysis_end_step(analysis);
}

const SgFigures *sg_analysis_figures(SgAnalysis *analysis, GError **error) {
    SgFigureOptions options = {.engine = analysis->options.engine,
                               .threads = analysis->options.threads,
                               .exact = analysis->options.exact};
    if (!analysis->figures)
        analysis->figures = sg_figures_new(analysis->view->graph, &options, error);
    return analysis->figures;
}

const bool *sg_analysis_ignored_links(const SgAnalysis *analysis) {
    return analysis->options.links == SG_LINKS_CONTENT ? analysis->template_links : NULL;
}
