#include "api/outputs/workbook_summary.h"

#include "base/strv.h"
#include "viz/wording.h"

enum { NEAR_DEPTH = 3 };

static void add_count(SgTable *table, const char *name, int64_t count) {
    sg_table_add(table, name, SG_INTEGER)->integer = count;
}

static void add_page_figures(SgTable *table, const SgAnalysis *analysis) {
    const SgCell *indexable = sg_table_cells(analysis->pages, "indexable");
    const SgCell *depths = sg_table_cells(analysis->pages, "depth");
    uint32_t node_count = analysis->view->graph->node_count;
    int64_t indexable_count = 0, known_count = 0, near_count = 0;
    for (uint32_t row = 0; row < node_count; row++) {
        indexable_count += indexable[row].integer == 1;
        known_count += indexable[row].integer != SG_NULL_INTEGER;
        near_count += depths[row].integer >= 0 && depths[row].integer <= NEAR_DEPTH;
    }
    add_count(table, "pages", node_count);
    if (known_count > 0)
        add_count(table, "indexable_pages", indexable_count);
    add_count(table, "orphans", sg_analysis_orphan_count(analysis));
    if (analysis->view->start != SG_NONE)
        sg_table_add(table, "share_within_three_clicks", SG_REAL)->real =
            (double)near_count / node_count;
}

SgTable *sg_workbook_figures(const SgAnalysis *analysis, const SgFindings *findings) {
    static const char *const severities[] = {"errors", "warnings", "notices"};
    static const char *const of_graph[] = {"edges", "average_degree", "average_path_length",
                                           "diameter", "density"};
    SgTable *table = sg_table_new(1);
    add_page_figures(table, analysis);
    int64_t counts[G_N_ELEMENTS(severities)] = {0};
    for (guint i = 0; i < findings->findings->len; i++)
        counts[g_array_index(findings->findings, SgFinding, i).severity]++;
    for (size_t i = 0; i < G_N_ELEMENTS(severities); i++)
        add_count(table, severities[i], counts[i]);
    const SgWeights *weights = analysis->weights;
    if (weights && weights->is_amount)
        *sg_weights_add_column(table, weights) = sg_weights_cell(weights, weights->total);
    for (size_t i = 0; i < G_N_ELEMENTS(of_graph); i++) {
        const SgColumn *column = sg_table_find(analysis->figures->summary, of_graph[i]);
        *sg_table_add(table, column->name, column->type) = column->cells[0];
    }
    return table;
}

SgTable *sg_workbook_checks(const SgReportData *report_data) {
    g_autoptr(SgTable) all = sg_findings_priorities(report_data->audit, SG_CHECK_COUNT);
    const char *weight = report_data->audit->weights ? "weight" : NULL;
    SgTable *table = sg_table_select(
        all, (const char *[]){"sentence", "severity", "findings", "pages", weight, NULL}, NULL,
        all->row_count, NULL);
    sg_table_keep_texts(table);
    return table;
}

char **sg_workbook_notes(const SgAnalysis *analysis, const char *scope) {
    const SgSiteInfo *info = &analysis->site->info;
    char **notes = NULL;
    if (*sg_date(info->time).text)
        sg_strv_take(&notes, g_strdup_printf("As of %s.", sg_date(info->time).text));
    if (info->incomplete)
        sg_strv_take(&notes,
                     g_strdup("The crawl is incomplete, so pages and findings may be missing."));
    if (scope)
        sg_strv_take(&notes, g_strdup(scope));
    for (size_t i = 0; analysis->data && i < analysis->data->file_count; i++) {
        const SgJoinedFile *joined = &analysis->data->files[i];
        sg_strv_take(&notes,
                     g_strdup_printf(
                         "With the numbers of %s: %s of its %s match the site.", joined->file->name,
                         sg_whole((double)(joined->row_count - joined->unmatched_count)).text,
                         sg_counted((double)joined->row_count, "row").text));
    }
    return notes;
}
