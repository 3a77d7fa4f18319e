#include "metrics/row_groups.h"

uint32_t *sg_first_rows_of_groups(const SgColumn *column, uint32_t count) {
    bool is_text = column->type == SG_TEXT;
    g_autoptr(GHashTable) firsts = is_text ? g_hash_table_new(g_str_hash, g_str_equal)
                                           : g_hash_table_new(g_int64_hash, g_int64_equal);
    uint32_t *first_rows = g_new(uint32_t, (size_t)count + 1);
    for (uint32_t row = 0; row < count; row++) {
        first_rows[row] = row;
        if (sg_column_is_null(column, row))
            continue;
        void *key = is_text ? (void *)column->cells[row].text : &column->cells[row].integer;
        const uint32_t *first = g_hash_table_lookup(firsts, key);
        if (first)
            first_rows[row] = *first;
        else
            g_hash_table_insert(firsts, key, &first_rows[row]);
    }
    return first_rows;
}
