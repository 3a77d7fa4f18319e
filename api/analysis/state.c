#include "api/analysis/state.h"

#include "metrics/templates/templates.h"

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

const SgFacts *sg_analysis_facts(SgAnalysis *analysis, GError **error) {
    g_mutex_lock(&analysis->facts_lock);
    if (!analysis->facts)
        analysis->facts = sg_facts_scan(analysis->site, analysis->options.threads, error);
    const SgFacts *facts = analysis->facts;
    g_mutex_unlock(&analysis->facts_lock);
    return facts;
}

const SgContent *sg_analysis_content(SgAnalysis *analysis, GError **error) {
    SgContentOptions options = {.with_ids = true,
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

GThread *sg_analysis_start_content(SgAnalysis *analysis, bool then_template_links) {
    return g_thread_new("content", then_template_links ? read_pages_and_links : read_pages,
                        analysis);
}

bool sg_analysis_join_content(GThread *reader, bool has_succeeded, GError **error) {
    GError *read_error = reader ? g_thread_join(reader) : NULL;
    if (!read_error)
        return has_succeeded;
    g_propagate_error(has_succeeded ? error : NULL, read_error);
    return false;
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
