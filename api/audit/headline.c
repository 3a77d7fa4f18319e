#include "api/audit/headline.h"

#include "restructure/audit/audit.h"

enum { NEAR_DEPTH = 3 };

static void add_count(SgTable *table, const char *name, int64_t count) {
    sg_table_add(table, name, SG_INTEGER)->integer = count;
}

static int64_t count_indexable(const SgTable *nodes) {
    const SgColumn *indexable = sg_table_find(nodes, "indexable");
    int64_t count = 0;
    bool is_known = false;
    for (size_t row = 0; row < nodes->row_count; row++) {
        is_known |= !sg_column_is_null(indexable, row);
        count += sg_column_number(indexable, row) == 1;
    }
    return is_known ? count : SG_NULL_INTEGER;
}

static int64_t count_findings(const SgFindings *findings, SgSeverity severity) {
    if (!findings)
        return SG_NULL_INTEGER;
    int64_t count = 0;
    for (guint i = 0; i < findings->findings->len; i++)
        count += g_array_index(findings->findings, SgFinding, i).severity == severity;
    return count;
}

/* The audit passes over the orphans that need no link, such as an empty archive. */
static int64_t count_orphans_to_link(const SgAnalysis *analysis, const SgFindings *findings) {
    const SgSite *site = analysis->site;
    if (!findings || sg_check_obstacle(SG_CHECK_ORPHAN, site))
        return SG_NULL_INTEGER;
    g_autofree bool *is_listed = g_new0(bool, (size_t)site->url_count + 1);
    for (guint i = 0; i < findings->findings->len; i++) {
        const SgFinding *finding = &g_array_index(findings->findings, SgFinding, i);
        if (finding->check != SG_CHECK_ORPHAN && finding->check != SG_CHECK_ORPHAN_WITH_TRAFFIC &&
            finding->check != SG_CHECK_SCRIPT_ONLY_PAGER)
            continue;
        is_listed[finding->page] = true;
        for (uint32_t k = 0; k < sg_finding_affected_related_count(finding); k++)
            is_listed[g_array_index(findings->related, SgRelated, finding->first_related + k).url] =
                true;
    }
    uint32_t count = 0;
    for (uint32_t page = site->graph->node_count; page < sg_site_page_count(site); page++)
        count +=
            is_listed[page] && (!analysis->view->is_cut || analysis->view->rows[page] != SG_NONE);
    return count;
}

static double share_near_start(const SgTable *nodes) {
    const SgColumn *depths = sg_table_find(nodes, "depth");
    double count = 0;
    for (size_t row = 0; row < nodes->row_count; row++)
        count += sg_column_number(depths, row) <= NEAR_DEPTH;
    return count > 0 ? count / (double)nodes->row_count : NAN;
}

SgTable *sg_headline_figures(SgAnalysis *analysis, const SgFindings *findings, GError **error) {
    g_autoptr(SgTable) nodes =
        sg_analysis_nodes(analysis, (const char *[]){"depth", "indexable", NULL}, error);
    if (!nodes)
        return NULL;
    SgTable *table = sg_table_new(1);
    add_count(table, "pages", (int64_t)nodes->row_count);
    add_count(table, "orphans", sg_analysis_orphan_count(analysis));
    add_count(table, "orphans_to_link", count_orphans_to_link(analysis, findings));
    add_count(table, "indexable", count_indexable(nodes));
    add_count(table, "errors", count_findings(findings, SG_SEVERITY_ERROR));
    add_count(table, "warnings", count_findings(findings, SG_SEVERITY_WARNING));
    add_count(table, "notices", count_findings(findings, SG_SEVERITY_NOTICE));
    sg_table_add(table, "within_three_clicks", SG_REAL)->real = share_near_start(nodes);
    return table;
}
