#include "api/audit/headline.h"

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
    add_count(table, "indexable", count_indexable(nodes));
    add_count(table, "errors", count_findings(findings, SG_SEVERITY_ERROR));
    add_count(table, "warnings", count_findings(findings, SG_SEVERITY_WARNING));
    add_count(table, "notices", count_findings(findings, SG_SEVERITY_NOTICE));
    sg_table_add(table, "within_three_clicks", SG_REAL)->real = share_near_start(nodes);
    return table;
}
