#include "graph/readers/headerless_list.h"

#include "graph/address.h"
#include "graph/readers/cells.h"
#include "graph/readers/edge_list_check.h"
#include "graph/readers/edge_rows.h"

static bool is_number(const char *text) {
    double number;
    return sg_parse_weight(text, &number);
}

static bool is_number_or_address(const char *text) {
    return is_number(text) || *text == '/' || sg_is_web_address(text);
}

/* The shape of a row. That of a title or header differs from the rest. */
typedef struct {
    size_t line;
    size_t first; /* Its first cell that is not empty. */
    size_t count;
    bool has_plain_ends; /* Both are numbers or addresses. */
    bool has_words_as_ends;
    bool has_weight;
} RowShape;

static RowShape shape_of(const SgRows *rows) {
    RowShape shape = {.line = rows->line};
    while (!*sg_rows_cell(rows, shape.first))
        shape.first++;
    shape.count = rows->count - shape.first;
    int plain = is_number_or_address(sg_rows_cell(rows, shape.first)) +
                is_number_or_address(sg_rows_cell(rows, shape.first + 1));
    shape.has_plain_ends = plain == 2;
    shape.has_words_as_ends = plain == 0;
    shape.has_weight = is_number(sg_rows_cell(rows, shape.first + 2));
    return shape;
}

/* Whether a row is a title or a header, given the `count` rows that follow it. */
static bool is_title_row(const RowShape *shape, size_t count, char separator) {
    size_t plain = 0;
    size_t weighted = 0;
    size_t as_wide = 0;
    for (const RowShape *other = shape + 1; other <= shape + count; other++) {
        plain += other->has_plain_ends;
        weighted += other->has_weight;
        as_wide += other->count >= shape->count;
    }
    if (count == 0 || shape->has_plain_ends || shape->has_weight)
        return false;
    bool is_above_weights = shape->count > 2 && 2 * weighted > count;
    bool is_sentence = separator == ' ' && as_wide == 0;
    bool is_above_addresses = shape->has_words_as_ends && plain > 0 &&
                              shape[count].has_plain_ends && plain + (count > 2) >= count;
    return shape->count < 2 || is_above_weights || is_sentence || is_above_addresses;
}

/* Chooses the columns of a list without a known header, and returns the line of its first edge. */
static size_t guess_columns(SgRows *rows, SgColumns *columns) {
    RowShape shapes[SG_SAMPLE_ROWS] = {0};
    size_t count = 0;
    for (sg_rows_rewind(rows, true); count < SG_SAMPLE_ROWS && sg_rows_next(rows);)
        shapes[count++] = shape_of(rows);
    size_t row = 0;
    while (row < MIN(count, SG_MAX_TITLE_ROWS) &&
           is_title_row(&shapes[row], count - row - 1, rows->separator))
        row++;
    bool has_other_text = false;
    size_t first = shapes[row].first;
    for (size_t i = row; i < count; i++) {
        has_other_text |= shapes[i].count > 2 && !shapes[i].has_weight;
        first = MIN(first, shapes[i].first);
    }
    *columns = sg_no_columns();
    columns->of[SG_COLUMN_SOURCE] = first;
    columns->of[SG_COLUMN_TARGET] = first + 1;
    /* Where spaces separate, a third word may as well be part of a label, and must not be lost. */
    if (!has_other_text || (rows->separator == ' ' && !shapes[count - 1].has_plain_ends))
        columns->of[SG_COLUMN_WEIGHT] = first + 2;
    return shapes[row].line;
}

/* The first line of a KONECT file says whether it is symmetric. */
static bool declares_undirected(const SgRows *rows) {
    return rows->sample->len > 0 && g_str_has_prefix(rows->sample->pdata[0], "% sym ");
}

/* A first row of two words is deferred until the other rows show whether it is an edge or a
 * header. */
typedef struct {
    char *cells[2]; /* NULL unless it is deferred. */
    size_t line;
    bool has_column_name;
} FirstRow;

typedef struct {
    SgRows *rows;
    SgDraft *draft;
    SgColumns columns;
    bool is_directed;
    SgEdgeListCheck check;
    FirstRow first;
    GArray *title_lines; /* Of size_t. */
    bool has_header;
} List;

static void forget_first_row(FirstRow *first) {
    g_clear_pointer(&first->cells[0], g_free);
    g_clear_pointer(&first->cells[1], g_free);
}

static void list_clear(List *list) {
    sg_edge_list_check_clear(&list->check);
    forget_first_row(&list->first);
    g_array_unref(list->title_lines);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(List, list_clear)

static void add_edge(List *list, const SgDraftEdge *edge, const char *const cells[2]) {
    sg_draft_add_edge(list->draft, edge, list->is_directed);
    sg_edge_list_check_add(&list->check, (uint32_t[]){edge->source, edge->target}, cells);
}

static void add_first_row(List *list) {
    char **cells = list->first.cells;
    SgDraftEdge edge = {.source = sg_node_named(list->draft, cells[0]), .weight = 1};
    edge.target = sg_node_named(list->draft, cells[1]);
    add_edge(list, &edge, (const char *const *)cells);
    forget_first_row(&list->first);
}

static bool defer_first_row(List *list, const char *const cells[2]) {
    const char *weight = sg_rows_cell(list->rows, list->columns.of[SG_COLUMN_WEIGHT]);
    if (list->has_header || *weight || sg_cell_kind(cells[0]) != SG_CELL_TEXT ||
        sg_cell_kind(cells[1]) != SG_CELL_TEXT)
        return false;
    SgColumns named = sg_columns_of_header(list->rows);
    list->first = (FirstRow){{g_strdup(cells[0]), g_strdup(cells[1])}, .line = list->rows->line};
    for (SgColumnRole role = 0; role < SG_COLUMN_COUNT; role++)
        list->first.has_column_name |= named.of[role] == list->columns.of[SG_COLUMN_SOURCE] ||
                                       named.of[role] == list->columns.of[SG_COLUMN_TARGET];
    return true;
}

static bool shares_node_with_first_row(const List *list, const SgDraftEdge *edge) {
    for (size_t end = 0; end < 2 && list->first.cells[end]; end++) {
        uint32_t node = sg_find_node_named(list->draft, list->first.cells[end]);
        if (node == edge->source || node == edge->target)
            return true;
    }
    return false;
}

static void read_row(List *list, bool is_first) {
    const char *const cells[] = {sg_rows_cell(list->rows, list->columns.of[SG_COLUMN_SOURCE]),
                                 sg_rows_cell(list->rows, list->columns.of[SG_COLUMN_TARGET])};
    SgDraftEdge edge;
    if ((is_first && defer_first_row(list, cells)) ||
        !sg_read_edge(list->rows, &list->columns, list->draft, &edge))
        return;
    if (shares_node_with_first_row(list, &edge))
        add_first_row(list);
    add_edge(list, &edge, cells);
}

/* For a first row whose words no other row has. Returns whether the choice is in doubt. */
static bool resolve_first_row(List *list) {
    const SgEdgeListCheck *rest = &list->check;
    const FirstRow *first = &list->first;
    bool only_it_is_capitalised = rest->capitalised_words == 0 &&
                                  g_unichar_isupper(g_utf8_get_char(first->cells[0])) &&
                                  g_unichar_isupper(g_utf8_get_char(first->cells[1]));
    list->has_header =
        rest->rows > 0 &&
        (first->has_column_name || 2 * rest->words < rest->sampled || only_it_is_capitalised);
    if (list->has_header)
        g_array_append_val(list->title_lines, first->line);
    else
        add_first_row(list);
    return !list->has_header && rest->has_chain;
}

static void check_and_report(List *list, size_t first_line) {
    bool is_uncertain = list->first.cells[0] && resolve_first_row(list);
    const char *rejection = sg_edge_list_check_rejection(&list->check, list->has_header);
    if (rejection) {
        sg_lines_fail(&list->rows->lines, first_line,
                      "this table is not a list of links, as %s; if it is one, name its columns "
                      "'source' and 'target'",
                      rejection);
        return;
    }
    const char *name = list->rows->lines.input->name;
    for (unsigned i = 0; i < list->title_lines->len; i++)
        sg_import_notice(list->draft->options, "%s:%zu: took this row for a title or header", name,
                         g_array_index(list->title_lines, size_t, i));
    if (is_uncertain)
        sg_import_notice(list->draft->options,
                         "%s:%zu: took this row for an edge, though no other has its names; if it "
                         "is a header, write 'source' and 'target' there",
                         name, first_line);
}

void sg_read_headerless_list(SgRows *rows, SgDraft *draft) {
    g_auto(List) list = {rows, draft, .is_directed = !declares_undirected(rows),
                         .check = sg_edge_list_check_begin(),
                         .title_lines = g_array_new(FALSE, FALSE, sizeof(size_t))};
    size_t first_line = guess_columns(rows, &list.columns);
    for (sg_rows_rewind(rows, false); sg_rows_next(rows);) {
        if (rows->line >= first_line) {
            read_row(&list, rows->line == first_line);
        } else {
            g_array_append_val(list.title_lines, rows->line);
            list.has_header = rows->count > 1 && rows->separator != ' ';
        }
    }
    if (!rows->lines.error)
        check_and_report(&list, first_line);
}
