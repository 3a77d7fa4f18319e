#include "graph/table.h"

#include "base/error.h"
#include "base/large_array.h"

#include <string.h>

static void column_free(void *data) {
    SgColumn *column = data;
    if (!column->is_borrowed)
        g_free(column->cells);
    g_free(column);
}

SgTable *sg_table_new(size_t row_count) {
    SgTable *table = g_new(SgTable, 1);
    *table = (SgTable){
        .row_count = row_count,
        .columns = g_ptr_array_new_with_free_func(column_free),
        .capacity = MAX(row_count, 1),
        .texts = g_string_chunk_new(4096),
    };
    return table;
}

void sg_table_free(SgTable *table) {
    if (!table)
        return;
    g_ptr_array_unref(table->columns);
    g_string_chunk_free(table->texts);
    g_free(table);
}

static SgCell null_cell(SgType type) {
    if (type == SG_TEXT)
        return (SgCell){.text = NULL};
    return type == SG_REAL ? (SgCell){.real = NAN} : (SgCell){.integer = SG_NULL_INTEGER};
}

SgCell *sg_table_add(SgTable *table, const char *name, SgType type) {
    SgColumn *column = g_new(SgColumn, 1);
    *column = (SgColumn){sg_table_keep(table, name), type,
                         .cells = sg_new_large(SgCell, table->capacity)};
    for (size_t row = 0; row < table->row_count; row++)
        column->cells[row] = null_cell(type);
    g_ptr_array_add(table->columns, column);
    return column->cells;
}

SgCell *sg_table_add_lists(SgTable *table, const char *name) {
    sg_table_add(table, name, SG_TEXT);
    SgColumn *column = g_ptr_array_index(table->columns, table->columns->len - 1);
    column->is_list = true;
    return column->cells;
}

SgCell *sg_table_rewrite(SgTable *table, const char *name, SgType type) {
    SgColumn *column = (SgColumn *)sg_table_find(table, name);
    if (!column)
        return sg_table_add(table, name, type);
    if (column->is_borrowed)
        column->cells = sg_new_large0(SgCell, table->capacity);
    column->is_borrowed = false;
    return column->cells;
}

void sg_table_append(SgTable *table, const SgCell *row) {
    bool full = table->row_count == table->capacity;
    if (full)
        table->capacity *= 2;
    for (size_t i = 0; i < table->columns->len; i++) {
        SgColumn *column = g_ptr_array_index(table->columns, i);
        if (full)
            column->cells = g_renew(SgCell, column->cells, table->capacity);
        column->cells[table->row_count] =
            column->type == SG_TEXT ? (SgCell){.text = sg_table_keep(table, row[i].text)} : row[i];
    }
    table->row_count++;
}

const char *sg_table_keep(SgTable *table, const char *text) {
    return text ? g_string_chunk_insert(table->texts, text) : NULL;
}

void sg_table_keep_texts(SgTable *table) {
    for (size_t i = 0; i < table->columns->len; i++) {
        const SgColumn *column = sg_table_at(table, i);
        for (size_t row = 0; column->type == SG_TEXT && row < table->row_count; row++)
            column->cells[row].text = sg_table_keep(table, column->cells[row].text);
    }
}

const SgColumn *sg_table_find(const SgTable *table, const char *name) {
    for (size_t i = 0; i < table->columns->len; i++)
        if (strcmp(sg_table_at(table, i)->name, name) == 0)
            return sg_table_at(table, i);
    return NULL;
}

const SgCell *sg_table_cells(const SgTable *table, const char *name) {
    const SgColumn *column = sg_table_find(table, name);
    return column ? column->cells : NULL;
}

const SgColumn *sg_table_require(const SgTable *table, const char *name, GError **error) {
    g_autofree const char **names = g_new0(const char *, table->columns->len + 1);
    for (size_t i = 0; i < table->columns->len; i++)
        names[i] = sg_table_at(table, i)->name;
    int index = sg_choose("column", name, names, error);
    return index < 0 ? NULL : sg_table_at(table, (size_t)index);
}

SgTable *sg_table_copy(const SgTable *table, const size_t *rows, size_t row_count) {
    SgTable *copy = sg_table_select(table, NULL, rows, row_count, NULL);
    sg_table_keep_texts(copy);
    return copy;
}

SgTable *sg_table_borrow(const SgTable *table, const char *const *names, size_t row_count,
                         GError **error) {
    g_autoptr(SgTable) part = sg_table_new(row_count);
    for (size_t i = 0; names ? names[i] != NULL : i < table->columns->len; i++) {
        const SgColumn *column =
            names ? sg_table_require(table, names[i], error) : sg_table_at(table, i);
        if (!column)
            return NULL;
        SgColumn *borrowed = g_memdup2(column, sizeof *column);
        borrowed->name = sg_table_keep(part, column->name);
        borrowed->is_borrowed = true;
        g_ptr_array_add(part->columns, borrowed);
    }
    return g_steal_pointer(&part);
}

SgTable *sg_table_select(const SgTable *table, const char *const *names, const size_t *rows,
                         size_t row_count, GError **error) {
    SgTable *selected = sg_table_borrow(table, names, row_count, error);
    for (size_t i = 0; selected && i < selected->columns->len; i++) {
        SgColumn *column = g_ptr_array_index(selected->columns, i);
        SgCell *cells = sg_new_large(SgCell, selected->capacity);
        for (size_t row = 0; row < row_count; row++)
            cells[row] = column->cells[rows ? rows[row] : row];
        column->cells = cells;
        column->is_borrowed = false;
    }
    return selected;
}

bool sg_column_is_null(const SgColumn *column, size_t row) {
    if (column->type == SG_TEXT)
        return !column->cells[row].text;
    return !isfinite(sg_column_number(column, row));
}

double sg_column_number(const SgColumn *column, size_t row) {
    SgCell cell = column->cells[row];
    if (column->type == SG_REAL)
        return cell.real;
    return column->type == SG_TEXT || cell.integer == SG_NULL_INTEGER ? NAN : (double)cell.integer;
}

static int compare_by_key(const SgSortKey *key, size_t a, size_t b) {
    const SgColumn *column = key->column;
    bool a_is_null = sg_column_is_null(column, a);
    bool b_is_null = sg_column_is_null(column, b);
    if (a_is_null || b_is_null)
        return a_is_null - b_is_null;
    double difference = column->type == SG_TEXT
                            ? strcmp(column->cells[a].text, column->cells[b].text)
                            : sg_column_number(column, a) - sg_column_number(column, b);
    int order = (difference > 0) - (difference < 0);
    return key->descending ? -order : order;
}

typedef struct {
    const SgSortKey *keys;
    size_t count;
} SortKeys;

static int compare_rows(const void *a, const void *b, void *data) {
    const SortKeys *sort = data;
    int order = 0;
    for (size_t i = 0; i < sort->count && order == 0; i++)
        order = compare_by_key(&sort->keys[i], *(const size_t *)a, *(const size_t *)b);
    return order;
}

size_t *sg_table_order(const SgTable *table, const SgSortKey *keys, size_t key_count) {
    size_t *rows = g_new(size_t, table->row_count + 1);
    for (size_t row = 0; row < table->row_count; row++)
        rows[row] = row;
    if (key_count > 0)
        g_qsort_with_data(rows, (int)table->row_count, sizeof *rows, compare_rows,
                          &(SortKeys){keys, key_count});
    return rows;
}
