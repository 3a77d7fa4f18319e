#include "api/analysis/pages_table.h"

char **sg_pages_table_columns(const SgAnalysis *analysis, const SgTableOptions *options) {
    g_auto(GStrv) defaults = sg_shown_page_columns(analysis);
    return sg_table_needed_columns(options, (const char *const *)defaults);
}

static bool has_estimates(const SgAnalysis *analysis, char **columns) {
    for (; analysis->estimated_columns && *columns; columns++)
        if (g_strv_contains((const char *const *)analysis->estimated_columns, *columns))
            return true;
    return false;
}

/* The label is in the table itself, since a saved table is read without the warnings. Orphans have
 * no measures, and so no label. */
static void label_estimates(const SgAnalysis *analysis, const size_t *rows, SgTable *table) {
    g_autofree char *names = g_strjoinv(", ", analysis->estimated_columns);
    const char *label = sg_table_keep(table, names);
    SgCell *cells = sg_table_add(table, "estimated", SG_TEXT);
    for (size_t i = 0; i < table->row_count; i++)
        if ((rows ? rows[i] : i) < analysis->view->graph->node_count)
            cells[i].text = label;
}

SgTable *sg_pages_table(SgAnalysis *analysis, const SgTableOptions *options, GError **error) {
    g_auto(GStrv) needed = sg_pages_table_columns(analysis, options);
    if (!sg_analysis_require(analysis, (const char *const *)needed, error))
        return NULL;
    const SgTable *pages = analysis->pages;
    g_auto(GStrv) defaults = sg_shown_page_columns(analysis);
    const char *const *names = sg_table_shown_columns(options, (const char *const *)defaults);
    size_t count = MIN(pages->row_count, options->limit);
    g_autofree size_t *rows = options->sort ? sg_table_sorted_rows(pages, options, NULL) : NULL;
    SgTable *table = rows ? sg_table_select(pages, names, rows, count, NULL)
                          : sg_table_borrow(pages, names, count, NULL);
    if (has_estimates(analysis, needed))
        label_estimates(analysis, rows, table);
    return table;
}
