#include "graph/data/table_file.h"

#include "base/error.h"
#include "base/strv.h"
#include "graph/data/combine.h"
#include "graph/data/table_layout.h"
#include "graph/data/url_groups.h"

enum { MAX_COLUMNS = 500 };

/* The number of each row's URL. Comments, and the header of a second table, get none. */
static uint32_t *group_rows(const SgUrlTable *table, const SgTableLayout *layout,
                            SgUrlGroups *groups) {
    size_t url_column = layout->url_column;
    g_autoptr(GString) url = g_string_new(NULL);
    uint32_t *numbers = g_new(uint32_t, table->row_count + 1);
    for (size_t row = 0; row < table->row_count; row++) {
        const char *cell = sg_url_table_cell(table, row, url_column);
        bool is_comment = (!*cell || url_column == 0) && *sg_url_table_cell(table, row, 0) == '#';
        const char *host = sg_url_table_cell(table, row, layout->host_column);
        if (*host && *host != '(') /* Not "(not set)". */
            cell = sg_url_on_host(url, host, cell);
        numbers[row] = is_comment ? UINT32_MAX : sg_url_groups_add(groups, cell);
    }
    return numbers;
}

/* Each row is one link, and its other cells describe the linking page: they are not the site's. */
static void count_backlinks(const SgUrlTable *table, size_t referrer_column, const uint32_t *groups,
                            SgDataFile *file) {
    SgCell *links = sg_data_file_add(file, "backlinks", SG_INTEGER, SG_MEASURE_BACKLINKS);
    SgCell *domains =
        sg_data_file_add(file, "referring_domains", SG_INTEGER, SG_MEASURE_REFERRING_DOMAINS);
    for (size_t row = 0; row < file->table->row_count; row++) {
        links[row].integer = sg_data_rows(file, row);
        domains[row].integer = 0;
    }
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t row = 0; row < table->row_count; row++) {
        g_autofree char *host = sg_host_in_cell(sg_url_table_cell(table, row, referrer_column));
        if (host && groups[row] != UINT32_MAX)
            domains[groups[row]].integer +=
                g_hash_table_add(seen, g_strdup_printf("%u %s", groups[row], host));
    }
}

/* The rows of the table as they are, before those of one URL are combined. */
typedef struct {
    const SgUrlTable *table;
    const uint32_t *groups;
    SgDataFile *file; /* That they are combined into. */
    SgDataFile *rows;
} RawRows;

static void make_integers(SgColumn *column, size_t row_count) {
    column->type = SG_INTEGER;
    for (SgCell *cell = column->cells; cell < column->cells + row_count; cell++)
        cell->integer = isnan(cell->real) ? SG_NULL_INTEGER : (int64_t)cell->real;
}

static void read_numbers(const RawRows *raw, size_t index, const SgColumnLayout *layout) {
    const double largest_integer = 0x1p53;
    SgCell *cells = sg_data_file_add(raw->rows, layout->name, SG_REAL, layout->measure);
    bool are_whole = true;
    size_t unread = 0;
    const char *example = NULL;
    for (size_t row = 0; row < raw->table->row_count; row++) {
        const char *cell = sg_url_table_cell(raw->table, row, index);
        SgNumber number;
        if (sg_read_number(cell, layout->mark, &number)) {
            cells[row].real = number.value;
            are_whole &= fabs(number.value) < largest_integer &&
                         number.value == (double)(int64_t)number.value;
        } else if (!sg_is_missing_value(cell) && raw->groups[row] != UINT32_MAX &&
                   sg_is_data_address(sg_data_url(raw->file, raw->groups[row])) && unread++ == 0) {
            example = cell;
        }
    }
    GPtrArray *columns = raw->rows->table->columns;
    if (are_whole)
        make_integers(columns->pdata[columns->len - 1], raw->table->row_count);
    if (example)
        sg_strv_take(&raw->file->remarks,
                     g_strdup_printf("%s: the column %s has no number in %zu of its rows, such as "
                                     "'%s'; those cells are left empty",
                                     raw->file->name, layout->name, unread, example));
}

static void read_texts(const RawRows *raw, size_t index, const SgColumnLayout *layout) {
    SgCell *cells = sg_data_file_add(raw->rows, layout->name, SG_TEXT, SG_MEASURE_LABEL);
    for (size_t row = 0; row < raw->table->row_count; row++) {
        const char *cell = sg_url_table_cell(raw->table, row, index);
        cells[row].text = *cell ? cell : NULL;
    }
}

static void combine_columns(const SgUrlTable *table, const SgTableLayout *layout,
                            const uint32_t *groups, SgDataFile *file) {
    g_autoptr(SgDataFile) rows = sg_data_file_new(file->name, table->row_count);
    RawRows raw = {table, groups, file, rows};
    for (size_t i = 0; i < layout->columns->len; i++) {
        const SgColumnLayout *column = &g_array_index(layout->columns, SgColumnLayout, i);
        if (column->name)
            (column->is_number ? read_numbers : read_texts)(&raw, i, column);
    }
    for (size_t i = SG_DATA_FIRST_COLUMN; i < rows->measures->len; i++) {
        const char *name = sg_table_at(rows->table, i)->name;
        sg_combine_column(&(SgGroupedRows){rows, groups}, 1, name, file->table, name);
        g_array_append_vals(file->measures, &g_array_index(rows->measures, SgMeasure, i), 1);
        const SgColumn *column = sg_table_at(file->table, i);
        for (size_t row = 0; column->type == SG_TEXT && row < file->table->row_count; row++)
            column->cells[row].text = sg_table_keep(file->table, column->cells[row].text);
    }
}

SgDataFile *sg_data_of_table(const SgUrlTable *table, const char *name, GError **error) {
    if (table->column_count > MAX_COLUMNS) {
        sg_fail(error, "%s has %zu columns, and the limit is %d; delete some", table->name,
                table->column_count, MAX_COLUMNS);
        return NULL;
    }
    g_auto(SgTableLayout) layout = sg_table_layout(table);
    g_autoptr(SgUrlGroups) urls = sg_url_groups_new();
    g_autofree uint32_t *groups = group_rows(table, &layout, urls);
    g_autoptr(SgDataFile) file = sg_url_groups_to_file(urls, name);
    if (layout.referrer_column != SIZE_MAX)
        count_backlinks(table, layout.referrer_column, groups, file);
    else
        combine_columns(table, &layout, groups, file);
    if (file->measures->len > SG_DATA_FIRST_COLUMN)
        return g_steal_pointer(&file);
    sg_fail(error, "%s has only URLs; add a column of numbers beside them, such as clicks",
            table->name);
    return NULL;
}
