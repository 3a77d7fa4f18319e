#include "graph/readers/edge_rows.h"
#include "graph/readers/formats.h"
#include "graph/readers/headerless_list.h"
#include "graph/readers/link_list.h"
#include "graph/readers/node_table.h"

#include <string.h>

static bool lists_edges(const SgColumns *columns) {
    return sg_has_column(columns, SG_COLUMN_SOURCE) && sg_has_column(columns, SG_COLUMN_TARGET);
}

static bool is_header(const SgRows *rows) {
    SgColumns columns = sg_columns_of_header(rows);
    return lists_edges(&columns) || sg_is_node_table(&columns);
}

static void read_edge(SgRows *rows, const SgColumns *columns, SgDraft *draft) {
    const char *type = sg_rows_cell(rows, columns->of[SG_COLUMN_TYPE]);
    bool is_mutual = *type && (g_ascii_strcasecmp(type, "undirected") == 0 ||
                               g_ascii_strcasecmp(type, "mutual") == 0);
    SgDraftEdge edge;
    if (sg_read_edge(rows, columns, draft, &edge))
        sg_draft_add_edge(draft, &edge, !is_mutual);
}

/* The current row names the targets, and each that follows begins with a source. */
static void read_matrix(SgRows *rows, SgDraft *draft) {
    size_t width = rows->count;
    g_autofree uint32_t *targets = g_new(uint32_t, width);
    for (size_t column = 1; column < width; column++) {
        if (!*sg_rows_cell(rows, column))
            sg_rows_fail(rows, "column %zu of the matrix has no name", column + 1);
        targets[column] = sg_node_named(draft, sg_rows_cell(rows, column));
    }
    while (sg_rows_next(rows)) {
        if (rows->count > width || !*sg_rows_cell(rows, 0))
            sg_rows_fail(rows, "a row of this matrix needs a name and %zu numbers", width - 1);
        uint32_t source = sg_node_named(draft, sg_rows_cell(rows, 0));
        for (size_t column = 1; column < MIN(rows->count, width); column++) {
            double weight = 0;
            if (sg_read_weight(rows, column, &weight) && weight != 0)
                sg_draft_add_edge(draft,
                                  &(SgDraftEdge){source, targets[column],
                                                 .weight = sg_draft_weight(draft, weight)},
                                  true);
        }
    }
}

/* The line of the header, or 0. A matrix has an empty corner, and its first column repeats its
 * first row. */
static size_t find_header(SgRows *rows, bool *is_matrix) {
    g_autofree char *first_target = NULL;
    size_t previous = 0;
    sg_rows_rewind(rows, true);
    for (unsigned row = 0; row <= SG_MAX_TITLE_ROWS && sg_rows_next(rows); row++) {
        if (is_header(rows))
            return rows->line;
        if ((*is_matrix = g_strcmp0(first_target, sg_rows_cell(rows, 0)) == 0))
            return previous;
        g_free(first_target);
        bool has_corner = !*sg_rows_cell(rows, 0) && *sg_rows_cell(rows, 1);
        first_target = has_corner ? g_strdup(sg_rows_cell(rows, 1)) : NULL;
        previous = rows->line;
    }
    return 0;
}

static void read_below_header(SgRows *rows, SgDraft *draft) {
    SgColumns columns = sg_columns_of_header(rows);
    if (lists_edges(&columns) && sg_is_link_list(&columns)) {
        sg_read_link_list(rows, &columns, draft);
        return;
    }
    size_t width = rows->cell_count;
    g_autoptr(GPtrArray) header = sg_rows_copy(rows);
    while (sg_rows_next(rows)) {
        if (rows->count > width)
            sg_rows_fail(rows,
                         "this row has %zu cells and the header %zu; put quotes round a "
                         "cell that holds '%c'",
                         rows->count, width, rows->separator);
        else if (!sg_rows_equals_header(rows, header))
            (lists_edges(&columns) ? read_edge : sg_read_node)(rows, &columns, draft);
    }
}

bool sg_read_table(SgInput *input, SgDraft *draft, GError **error) {
    g_auto(SgRows) rows;
    sg_rows_begin(&rows, input, is_header);
    bool is_matrix = false;
    size_t header = find_header(&rows, &is_matrix);
    if (header == 0) {
        sg_read_headerless_list(&rows, draft);
        return sg_lines_end(&rows.lines, error);
    }
    sg_rows_rewind(&rows, false);
    while (sg_rows_next(&rows) && rows.line < header)
        continue;
    (is_matrix ? read_matrix : read_below_header)(&rows, draft);
    return sg_lines_end(&rows.lines, error);
}
