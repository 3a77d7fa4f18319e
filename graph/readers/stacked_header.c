#include "graph/readers/stacked_header.h"

#include <stdbool.h>

static const char *cell_at(const GPtrArray *row, size_t column) {
    return column < row->len ? row->pdata[column] : "";
}

typedef struct {
    unsigned names;   /* Cells that are not empty, beside that above the URLs. */
    unsigned repeats; /* These three are among those. */
    unsigned years;
    unsigned amounts;
} RowStats;

static RowStats row_stats(const GPtrArray *row, size_t url_column) {
    RowStats stats = {0};
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t column = 0; column < row->len; column++) {
        const char *cell = cell_at(row, column);
        if (!*cell || column == url_column)
            continue;
        stats.names++;
        stats.repeats += !g_hash_table_add(seen, (char *)cell);
        if (g_regex_match_simple("^20[0-4]\\d$", cell, G_REGEX_RAW, 0))
            stats.years++;
        else
            stats.amounts += g_regex_match_simple("^[-+]?[\\d., ]+%?$", cell, G_REGEX_RAW, 0) != 0;
    }
    return stats;
}

static bool are_one_header(const GPtrArray *upper, const GPtrArray *lower, size_t url_column) {
    RowStats above = row_stats(upper, url_column), below = row_stats(lower, url_column);
    if (upper->len < 2 || above.amounts > 0 || below.amounts > 0 || below.years == 1)
        return false;
    return !*cell_at(lower, url_column) || below.repeats > 0 || below.years > 0 ||
           (!*cell_at(upper, url_column) && above.names > 1);
}

GPtrArray *sg_join_header_rows(const GPtrArray *upper, const GPtrArray *lower, size_t url_column) {
    if (!are_one_header(upper, lower, url_column))
        return NULL;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    const char *group = ""; /* A merged cell is written in its first column only. */
    for (size_t column = 0; column < MAX(upper->len, lower->len); column++) {
        const char *above = cell_at(upper, column), *below = cell_at(lower, column);
        if (column == url_column)
            group = *below ? "" : above;
        else if (*above || !*below)
            group = above;
        g_ptr_array_add(names, g_str_equal(group, below)
                                   ? g_strdup(below)
                                   : g_strstrip(g_strjoin(" ", group, below, NULL)));
        if (column == url_column)
            group = "";
    }
    return names;
}
