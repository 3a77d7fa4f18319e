#include "api/audit/auditing.h"

#include "api/analysis/fact_columns.h"
#include "api/audit/site_text.h"
#include "base/error.h"
#include "graph/data/traffic.h"
#include "metrics/row_groups.h"
#include "restructure/audit/indexable.h"
#include "restructure/suggest/suggest.h"

/* An analysis of the whole page graph: the caller's own, or a second one of the same site. */
typedef struct {
    SgAnalysis *analysis;
    bool is_owned;
} FullAnalysis;

static void full_analysis_clear(FullAnalysis *full) {
    if (full->is_owned && full->analysis) {
        full->analysis->site = NULL;
        sg_analysis_free(full->analysis);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FullAnalysis, full_analysis_clear)

static FullAnalysis full_analysis_of(SgAnalysis *analysis, GError **error) {
    if (!sg_site_urls(analysis->site, error))
        return (FullAnalysis){0};
    if (analysis->view->graph == analysis->site->graph && !analysis->view->is_cut)
        return (FullAnalysis){analysis, false};
    SgAnalysisOptions options = {.section_rules = analysis->options.section_rules,
                                 .threads = analysis->options.threads};
    return (FullAnalysis){sg_analysis_new(analysis->site, &options, error), true};
}

static bool mark_checks(char **names, bool value, bool *chosen, GError **error) {
    for (; names && *names; names++) {
        int check = sg_choose("check", *names, sg_check_names, error);
        if (check < 0)
            return false;
        chosen[check] = value;
    }
    return true;
}

static bool choose_checks(const SgAuditOptions *options, bool *chosen, GError **error) {
    for (SgCheckId check = 0; check < SG_CHECK_COUNT; check++)
        chosen[check] = !options->checks;
    return mark_checks(options->checks, true, chosen, error) &&
           mark_checks(options->skip, false, chosen, error);
}

static bool drop_traffic_checks(const SgAuditOptions *options, bool *chosen, GError **error) {
    for (SgCheckId check = 0; check < SG_CHECK_COUNT; check++) {
        if (!(sg_checks[check].needs & SG_NEEDS_TRAFFIC))
            continue;
        if (chosen[check] && options->checks)
            return sg_fail_usage(error, "%s needs `data` with clicks, visits or backlinks",
                                 sg_check_names[check]);
        chosen[check] = false;
    }
    return true;
}

/* The columns are computed on one thread, so the pages' text is read on another meanwhile. */
static bool prepare(SgAnalysis *analysis, SgAnalysis *full, const bool *chosen, GError **error) {
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    bool needs_content = false, needs_facts = false;
    for (SgCheckId check = 0; check < SG_CHECK_COUNT; check++) {
        if (!chosen[check] || sg_check_obstacle(check, analysis->site))
            continue;
        needs_content |= (sg_checks[check].needs & SG_NEEDS_CONTENT) != 0;
        needs_facts |= (sg_checks[check].needs & SG_NEEDS_FACTS) != 0;
        for (const char *const *name = sg_checks[check].columns; *name; name++)
            g_ptr_array_add(columns, (void *)*name);
    }
    g_ptr_array_add(columns, NULL);

    bool needs_templates =
        full == analysis && g_strv_contains((const char *const *)columns->pdata, "content_inlinks");
    GThread *reader = needs_content ? sg_analysis_start_content(analysis, needs_templates) : NULL;
    bool has_columns = sg_analysis_roles(analysis, error) &&
                       sg_analysis_require(full, (const char *const *)columns->pdata, error);
    return sg_analysis_join_content(reader, has_columns, error) &&
           (!needs_facts || sg_analysis_page_facts(analysis, error));
}

SgFindings *sg_audit(SgAnalysis *analysis, const SgAuditOptions *options, GError **error) {
    bool chosen[SG_CHECK_COUNT];
    g_autoptr(SgTraffic) traffic =
        analysis->data ? sg_traffic_new(analysis->data, analysis->weights) : NULL;
    if (!choose_checks(options, chosen, error) ||
        (!traffic && !drop_traffic_checks(options, chosen, error)))
        return NULL;
    g_auto(FullAnalysis) full = full_analysis_of(analysis, error);
    if (!full.analysis || !prepare(analysis, full.analysis, chosen, error))
        return NULL;
    SgAuditInput input = {
        .site = analysis->site,
        .pages = full.analysis->pages,
        .content = analysis->content,
        .facts = analysis->content ? analysis->content->facts : analysis->facts,
        .roles = analysis->roles,
        .filter = analysis->filter,
        .weights = analysis->weights,
        .traffic = traffic,
        .depth_limit = options->depth_limit ? options->depth_limit : SG_USUAL_DEPTH_LIMIT,
        .threads = analysis->options.threads,
    };
    return sg_audit_run(&input, chosen, error);
}

static SgTable *table_of_suggestions(const GArray *links, const SgUrlRecord *urls) {
    SgTable *table = sg_table_new(links->len);
    SgCell *source = sg_table_add(table, "source", SG_TEXT);
    SgCell *target = sg_table_add(table, "target", SG_TEXT);
    SgCell *anchor = sg_table_add(table, "anchor", SG_TEXT);
    SgCell *gain = sg_table_add(table, "gain", SG_INTEGER);
    SgCell *pages = sg_table_add(table, "pages", SG_INTEGER);
    SgCell *old_depth = sg_table_add(table, "old_depth", SG_INTEGER);
    SgCell *new_depth = sg_table_add(table, "new_depth", SG_INTEGER);
    SgCell *average_depth = sg_table_add(table, "average_depth", SG_REAL);
    SgCell *relation = sg_table_add(table, "relation", SG_TEXT);
    for (guint row = 0; row < links->len; row++) {
        const SgSuggestion *link = &g_array_index(links, SgSuggestion, row);
        source[row].text = urls[link->source].url;
        target[row].text = urls[link->target].url;
        anchor[row].text = urls[link->target].title;
        gain[row].integer = (int64_t)link->gain;
        pages[row].integer = link->pages;
        old_depth[row].integer = link->old_depth;
        new_depth[row].integer = link->new_depth;
        average_depth[row].real = link->average_depth;
        relation[row].text = sg_relation_names[link->relation];
    }
    return table;
}

SgTable *sg_suggestions_table(SgAnalysis *analysis, uint32_t count, GError **error) {
    g_auto(FullAnalysis) full = full_analysis_of(analysis, error);
    SgSite *site = analysis->site;
    const SgRoles *roles = full.analysis ? sg_analysis_roles(full.analysis, error) : NULL;
    if (!roles ||
        !sg_analysis_require(full.analysis, (const char *[]){"section", "community", NULL}, error))
        return NULL;
    const SgTable *pages = full.analysis->pages;
    uint32_t node_count = site->graph->node_count;
    g_autofree uint32_t *sections =
        sg_first_rows_of_groups(sg_table_find(pages, "section"), node_count);
    g_autofree uint32_t *communities =
        sg_first_rows_of_groups(sg_table_find(pages, "community"), node_count);
    g_autofree bool *forwards = sg_find_forwarding(site);
    g_autofree bool *shown = sg_find_shown(site, analysis->filter);
    g_autofree bool *eligible = sg_find_audited(site, roles, forwards, shown);
    for (uint32_t page = 0; page < node_count; page++)
        eligible[page] &= roles->pages[page].role != SG_ROLE_UTILITY;
    g_autofree bool *counts = g_new(bool, (size_t)node_count + 1);
    for (uint32_t page = 0; page < node_count; page++)
        counts[page] = shown[page] && !sg_is_generated(&roles->pages[page]);
    g_autofree double *favour = sg_page_favour(analysis);
    SgSuggestInput input = {site->graph, site->start, sections,     communities, site->urls,
                            eligible,    counts,      roles->pages, favour};
    g_autoptr(GArray) links = sg_suggest_links(&input, count);
    return table_of_suggestions(links, site->urls);
}
