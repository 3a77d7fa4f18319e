#include "graph/readers/url_table.h"

#include "base/error.h"
#include "graph/readers/cells.h"
#include "graph/readers/file_types.h"
#include "graph/readers/url_layout.h"
#include "page/strings.h"

#include <string.h>

typedef struct {
    size_t start; /* In `cells`, where they follow one another, each ending in a NUL. */
    size_t count;
    size_t line;
} Row;

static const Row *row_at(const SgUrlTable *table, size_t row) {
    return &g_array_index(table->rows, Row, row);
}

SgUrlTable *sg_url_table_new(const char *name) {
    SgUrlTable *table = g_new(SgUrlTable, 1);
    *table = (SgUrlTable){
        .name = g_utf8_make_valid(name, -1),
        .header = g_ptr_array_new_with_free_func(g_free),
        .column_count = 1,
        .cells = g_string_new(NULL),
        .rows = g_array_new(FALSE, FALSE, sizeof(Row)),
    };
    return table;
}

void sg_url_table_free(SgUrlTable *table) {
    if (!table)
        return;
    g_free(table->name);
    g_ptr_array_unref(table->header);
    g_string_free(table->cells, TRUE);
    g_array_unref(table->rows);
    g_free(table);
}

static void begin_row(SgUrlTable *table, size_t count, size_t line) {
    g_array_append_vals(table->rows, &(Row){table->cells->len, count, line}, 1);
    table->row_count++;
    table->column_count = MAX(table->column_count, count);
}

static void add_cell(SgUrlTable *table, const char *text, size_t length) {
    g_string_append_c(g_string_append_len(table->cells, text, (gssize)length), '\0');
}

void sg_url_table_add(SgUrlTable *table, const char *url) {
    begin_row(table, 1, table->row_count + 1);
    add_cell(table, url, strlen(url));
}

const char *sg_url_table_cell(const SgUrlTable *table, size_t row, size_t column) {
    if (column >= row_at(table, row)->count)
        return "";
    const char *cell = table->cells->str + row_at(table, row)->start;
    for (; column > 0; column--)
        cell += strlen(cell) + 1;
    return cell;
}

/* In a plain list a line may end in a comment, or in the separators of a spreadsheet's empty
 * cells. */
static size_t length_of_entry(const char *line) {
    const char *comment = strstr(line, " #");
    size_t length = comment ? (size_t)(comment - line) : strlen(line);
    while (length > 0 && strchr(" ,;", line[length - 1]))
        length--;
    return length;
}

static void add_row(SgUrlTable *table, const SgRows *rows) {
    const char *first = sg_rows_cell(rows, 0);
    if (rows->cell_count == 1 && length_of_entry(first) == 0)
        return;
    begin_row(table, rows->count, rows->line);
    for (size_t column = 0; column < rows->count; column++) {
        const char *cell = sg_rows_cell(rows, column);
        add_cell(table, cell, rows->cell_count == 1 ? length_of_entry(cell) : strlen(cell));
    }
}

static bool read_rows(SgUrlTable *table, SgInput *input, GError **error) {
    g_auto(SgRows) rows;
    sg_rows_begin(&rows, input, NULL);
    SgUrlLayout layout = sg_find_url_layout(&rows);
    g_autoptr(GPtrArray) joined = layout.joined_header;
    table->separator = rows.separator;
    for (sg_rows_rewind(&rows, false); sg_rows_next(&rows);) {
        if (rows.line == layout.header_line)
            g_ptr_array_extend_and_steal(table->header,
                                         joined ? g_steal_pointer(&joined) : sg_rows_copy(&rows));
        else if (rows.line >= layout.first_line && !sg_rows_equals_header(&rows, table->header))
            add_row(table, &rows);
        /* Below the header of several columns, "#1 in cats,/a" is a row. */
        rows.has_no_comments = table->header->len > 1;
    }
    return sg_input_check(input, error) && sg_lines_end(&rows.lines, error);
}

static bool has_address(const SgUrlTable *table) {
    const GString *cells = table->cells;
    for (const char *cell = cells->str; cell < cells->str + cells->len; cell += strlen(cell) + 1)
        if (sg_is_address_kind(sg_cell_kind(cell)))
            return true;
    return false;
}

SgUrlTable *sg_url_table_read(SgInput *input, GError **error) {
    sg_input_begin_text(input);
    const SgFileType *type = sg_non_table_type(input);
    g_autoptr(SgUrlTable) table = sg_url_table_new(input->name);
    if (type)
        sg_fail(error, "%s is %s; save its URLs as CSV or plain text", input->name, type->name);
    else if (!read_rows(table, input, error))
        return NULL;
    else if (has_address(table))
        return g_steal_pointer(&table);
    else
        sg_fail(error, "%s holds no URL; write one on each line, such as https://example.org/a",
                input->name);
    return NULL;
}

/* Then a cell has been cut in two at a comma, and it may be the URL. */
static bool is_wider_than_header(const SgUrlTable *table, size_t row) {
    return table->separator == ',' && table->header->len > 1 &&
           row_at(table, row)->count > table->header->len;
}

/* The URL in a cell as a new string, or NULL. */
static char *url_in(const char *cell, SgCellKind kind, bool needs_host) {
    if (kind == SG_CELL_HOST)
        return g_strconcat("//", cell, NULL);
    return kind == SG_CELL_URL || (sg_is_address_kind(kind) && !needs_host) ? g_strdup(cell) : NULL;
}

/* The counts that rank a column, the most important first. Other text, such as "text/html", often
 * looks like a relative path. */
enum { ON_SITE, ELSEWHERE, RELATIVE, COUNTS };

typedef struct {
    size_t counts[COUNTS];
} ColumnScore;

static ColumnScore score_column(const SgUrlTable *table, size_t column, SgSiteTest *is_on_site,
                                void *data) {
    ColumnScore score = {0};
    g_autoptr(GHashTable) seen = g_hash_table_new(sg_string_hash, g_str_equal);
    for (size_t row = 0; row < table->row_count; row++) {
        const char *cell = sg_url_table_cell(table, row, column);
        SgCellKind kind = sg_cell_kind(cell);
        g_autofree char *url = url_in(cell, kind, !is_on_site);
        if (!url || !g_hash_table_add(seen, (char *)cell))
            continue;
        if (kind == SG_CELL_RELATIVE_PATH)
            score.counts[RELATIVE]++;
        else
            score.counts[!is_on_site || is_on_site(url, data) ? ON_SITE : ELSEWHERE]++;
    }
    return score;
}

static bool is_better(const ColumnScore *a, const ColumnScore *b) {
    for (size_t i = 0; i < COUNTS; i++)
        if (a->counts[i] != b->counts[i])
            return a->counts[i] > b->counts[i];
    return false;
}

static size_t best_column(const SgUrlTable *table, SgSiteTest *is_on_site, void *data) {
    size_t best = 0;
    ColumnScore best_score = {0};
    for (size_t column = 0; table->column_count > 1 && column < table->column_count; column++) {
        ColumnScore score = score_column(table, column, is_on_site, data);
        if (is_better(&score, &best_score)) {
            best_score = score;
            best = column;
        }
    }
    return best;
}

static char *describe_choice(const SgUrlTable *table, const SgUrlColumn *column) {
    GString *remark = g_string_new(NULL);
    const char *name =
        column->index < table->header->len ? table->header->pdata[column->index] : "";
    if (table->column_count > 1 && *name)
        g_string_printf(remark, "%s: took the column '%s'", table->name, name);
    else if (table->column_count > 1)
        g_string_printf(remark, "%s: took column %zu", table->name, column->index + 1);
    unsigned row;
    if (g_ptr_array_find(column->urls, NULL, &row)) {
        g_string_append_printf(remark, "%s%s skipped %zu of %zu rows; line %zu has ",
                               remark->len ? "" : table->name, remark->len ? ", and" : ":",
                               column->skipped, table->row_count, row_at(table, row)->line);
        if (is_wider_than_header(table, row))
            g_string_append(remark, "more cells than the header");
        else
            g_string_append_printf(remark, "'%s', which is not a URL",
                                   sg_url_table_cell(table, row, column->index));
    }
    return g_string_free(remark, remark->len == 0);
}

SgUrlColumn *sg_url_table_column(const SgUrlTable *table, SgSiteTest *is_on_site, void *data) {
    SgUrlColumn *column = g_new(SgUrlColumn, 1);
    *column = (SgUrlColumn){.index = best_column(table, is_on_site, data),
                            .urls = g_ptr_array_new_with_free_func(g_free)};
    for (size_t row = 0; row < table->row_count; row++) {
        const char *cell = sg_url_table_cell(table, row, column->index);
        char *url =
            is_wider_than_header(table, row) ? NULL : url_in(cell, sg_cell_kind(cell), !is_on_site);
        g_ptr_array_add(column->urls, url);
        column->skipped += !url;
    }
    column->remark = describe_choice(table, column);
    return column;
}

void sg_url_column_free(SgUrlColumn *column) {
    if (!column)
        return;
    g_ptr_array_unref(column->urls);
    g_free(column->remark);
    g_free(column);
}
