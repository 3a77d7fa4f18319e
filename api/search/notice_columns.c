#include "api/search/notice_columns.h"

#include "base/strv.h"

static bool has_value(const SgTable *table, const char *name) {
    const SgColumn *column = sg_table_find(table, name);
    for (size_t row = 0; column && row < table->row_count; row++)
        if (!sg_column_is_null(column, row))
            return true;
    return false;
}

GStrv sg_with_notice_columns(const char *const *columns, const SgTable *table) {
    static const char *const optional[] = {"deadline", "document_page", "linked_from"};
    GStrv all = g_strdupv((char **)columns);
    for (size_t i = 0; i < G_N_ELEMENTS(optional); i++)
        if (!g_strv_contains(columns, optional[i]) && has_value(table, optional[i]))
            sg_strv_take(&all, g_strdup(optional[i]));
    return all;
}
