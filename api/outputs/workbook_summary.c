#include "api/outputs/workbook_summary.h"

#include "base/strv.h"
#include "viz/wording.h"

static void add_figure(SgTable *table, const char *name, const SgColumn *column) {
    if (!sg_column_is_null(column, 0))
        *sg_table_add(table, name, column->type) = column->cells[0];
}

SgTable *sg_workbook_figures(const SgAnalysis *analysis, const SgReportData *report_data) {
    static const char *const of_site[][2] = {{"pages", "pages"},
                                             {"indexable", "indexable_pages"},
                                             {"orphans", "orphans"},
                                             {"orphans_to_link", "orphans_that_need_a_link"},
                                             {"within_three_clicks", "share_within_three_clicks"},
                                             {"errors", "errors"},
                                             {"warnings", "warnings"},
                                             {"notices", "notices"}};
    static const char *const of_graph[] = {"edges", "average_degree", "average_path_length",
                                           "diameter", "density"};
    SgTable *table = sg_table_new(1);
    for (size_t i = 0; i < G_N_ELEMENTS(of_site); i++)
        add_figure(table, of_site[i][1], sg_table_find(report_data->headline, of_site[i][0]));
    const SgWeights *weights = analysis->weights;
    if (weights && weights->is_amount)
        *sg_weights_add_column(table, weights) = sg_weights_cell(weights, weights->total);
    for (size_t i = 0; i < G_N_ELEMENTS(of_graph); i++)
        add_figure(table, of_graph[i], sg_table_find(analysis->figures->summary, of_graph[i]));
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
