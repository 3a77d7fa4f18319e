#include "api/library/table.h"

#include "api/library/call.h"
#include "api/outputs/table_options.h"

void sitegraph_table_free(sitegraph_table *table) {
    if (!table)
        return;
    sg_table_free(table->shown);
    sg_table_free(table->whole);
    g_clear_pointer(&table->findings, sg_findings_free);
    sg_matches_free(table->matches);
    sg_patterns_free(table->patterns);
    sg_search_result_free(table->search);
    sg_comparison_free(table->comparison);
    sitegraph_site_close(table->site);
    g_strfreev(table->warnings);
    g_free(table);
}

const char *const *sitegraph_table_warnings(const sitegraph_table *table) {
    return (const char *const *)table->warnings;
}

sitegraph_status sitegraph_table_write(const sitegraph_table *table, const char *path,
                                       char **message) {
    GError *error = NULL;
    SgTableOptions options = {
        .format = -1, .output = (char *)path, .transposed = table->transposed};
    if (sg_call_check_locale(&error))
        sg_table_save(table->shown, &options, &error);
    return sg_call_finish(error, message);
}

size_t sitegraph_table_row_count(const sitegraph_table *table) {
    return table->shown->row_count;
}

size_t sitegraph_table_column_count(const sitegraph_table *table) {
    return table->shown->columns->len;
}

const char *sitegraph_table_column_name(const sitegraph_table *table, size_t column) {
    return sg_table_at(table->shown, column)->name;
}

sitegraph_type sitegraph_table_column_type(const sitegraph_table *table, size_t column) {
    static const sitegraph_type types[] = {
        [SG_INTEGER] = SITEGRAPH_INTEGER,
        [SG_REAL] = SITEGRAPH_REAL,
        [SG_BOOLEAN] = SITEGRAPH_BOOLEAN,
        [SG_TEXT] = SITEGRAPH_TEXT,
    };
    return types[sg_table_at(table->shown, column)->type];
}

double sitegraph_table_number(const sitegraph_table *table, size_t row, size_t column) {
    return sg_column_number(sg_table_at(table->shown, column), row);
}

const char *sitegraph_table_text(const sitegraph_table *table, size_t row, size_t column) {
    const SgColumn *cells = sg_table_at(table->shown, column);
    return cells->type == SG_TEXT ? cells->cells[row].text : NULL;
}
