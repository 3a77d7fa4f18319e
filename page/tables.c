/* A table holds data if it marks headings, with `th` or `thead`. Many that were pasted from a word
 * processor do not. They hold data if their cells are short and regular, and a column has numbers
 * or each row begins with a label. */
#include "page/tables.h"

#include <string.h>

#define CELL_SEPARATOR " | "
#define HEADING_END ": "

enum {
    MAX_COLUMNS = 100,
    MAX_HEADING_LENGTH = 150,
    /* A longer cell is a part of the page, in a table without marked headings and beside a row's
     * heading. */
    MAX_PLAIN_CELL_LENGTH = 600,
    MAX_PLAIN_CELL_SEGMENTS = 4,
    MAX_CELL_LENGTH = 2000,
    MAX_DEPTH = 8,
};

typedef struct {
    guint first_segment;
    guint end_segment;
    unsigned colspan;
    unsigned rowspan;
    bool is_heading;
    bool starts_row;
    /* Set at the end of the table: its segments, with the NULs between them. */
    const char *text;
    size_t length;
} Cell;

typedef struct {
    guint first_segment;
    GArray *cells;
    bool is_presentation;
    bool has_inner_table;
    bool in_head;
    bool in_row;
    bool in_cell;
} Table;

typedef struct {
    const Cell *cells;
    guint count;
} Row;

static void table_clear(void *table) {
    g_array_unref(((Table *)table)->cells);
}

void sg_tables_clear(SgOpenTables *tables) {
    g_clear_pointer(&tables->open, g_array_unref);
}

static Table *innermost(const SgOpenTables *tables) {
    const GArray *open = tables->open;
    return open && open->len > 0 ? &g_array_index(open, Table, open->len - 1) : NULL;
}

static void start_table(SgOpenTables *tables, const char *role) {
    if (!tables->open) {
        tables->open = g_array_new(FALSE, FALSE, sizeof(Table));
        g_array_set_clear_func(tables->open, table_clear);
    }
    if (tables->open->len > 0)
        innermost(tables)->has_inner_table = true;
    Table table = {tables->segments->len, g_array_new(FALSE, FALSE, sizeof(Cell)),
                   .is_presentation = role && (g_ascii_strcasecmp(role, "presentation") == 0 ||
                                               g_ascii_strcasecmp(role, "none") == 0)};
    g_array_append_val(tables->open, table);
}

static void end_cell(Table *table, const SgOpenTables *tables) {
    if (table->in_cell)
        g_array_index(table->cells, Cell, table->cells->len - 1).end_segment =
            tables->segments->len;
    table->in_cell = false;
}

static unsigned span_of(const char *const *attributes, const char *name, unsigned most) {
    const char *text = sg_html_attribute(attributes, name);
    int64_t span = text ? g_ascii_strtoll(text, NULL, 10) : 1;
    return (unsigned)CLAMP(span, 1, most);
}

void sg_tables_start(SgOpenTables *tables, SgTag tag, const char *const *attributes) {
    if (tag == SG_TAG_TABLE) {
        start_table(tables, sg_html_attribute(attributes, "role"));
        return;
    }
    Table *table = innermost(tables);
    if (!table)
        return;
    end_cell(table, tables);
    table->in_head = tag == SG_TAG_THEAD || (table->in_head && tag != SG_TAG_TBODY);
    table->in_cell = tag == SG_TAG_TD || tag == SG_TAG_TH;
    if (table->in_cell) {
        Cell cell = {tables->segments->len, .colspan = span_of(attributes, "colspan", MAX_COLUMNS),
                     .rowspan = span_of(attributes, "rowspan", G_MAXUINT16),
                     .is_heading = tag == SG_TAG_TH || table->in_head,
                     .starts_row = !table->in_row};
        g_array_append_val(table->cells, cell);
    }
    table->in_row = table->in_cell;
}

/* A new array of Row. */
static GArray *rows_of(const Table *table, const SgOpenTables *tables) {
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    const SgSegment *segments = (const SgSegment *)tables->segments->data;
    for (guint i = 0; i < table->cells->len; i++) {
        Cell *cell = &g_array_index(table->cells, Cell, i);
        if (cell->end_segment > cell->first_segment) {
            const SgSegment *last = &segments[cell->end_segment - 1];
            cell->text = tables->content->str + segments[cell->first_segment].start;
            cell->length = last->start + last->length - segments[cell->first_segment].start;
        }
        if (cell->starts_row)
            g_array_append_vals(rows, &(Row){cell, 0}, 1);
        g_array_index(rows, Row, rows->len - 1).count++;
    }
    return rows;
}

static bool has_digit(const Cell *cell) {
    for (size_t i = 0; i < cell->length; i++)
        if (g_ascii_isdigit(cell->text[i]))
            return true;
    return false;
}

static bool is_label(const Cell *cell) {
    return cell->length > 0 && cell->length <= MAX_HEADING_LENGTH &&
           (cell->is_heading || cell->text[cell->length - 1] == ':');
}

/* A title across the table is none. */
static bool is_heading_row(Row row) {
    unsigned headings = 0;
    for (guint i = 0; i < row.count; i++) {
        if (row.cells[i].length > 0 && !row.cells[i].is_heading)
            return false;
        headings += row.cells[i].length > 0;
    }
    return headings > 0 && row.count > 1 && row.cells[row.count - 1].is_heading;
}

typedef enum { LAYOUT, DATA, DATA_UNDER_FIRST_ROW } TableKind;

static bool could_be_headings(Row row) {
    for (guint i = 0; i < row.count; i++)
        if (has_digit(&row.cells[i]) || row.cells[i].length > MAX_HEADING_LENGTH)
            return false;
    return !is_label(row.cells);
}

/* `rows` have no marked headings, and the first has several cells. */
static TableKind kind_by_content(const Row *rows, guint count) {
    unsigned numbers[MAX_COLUMNS] = {0};
    unsigned labels = 0;
    unsigned regular = 0;
    for (const Row *row = rows; row < rows + count; row++) {
        for (guint i = 0; i < MIN(row->count, MAX_COLUMNS); i++) {
            const Cell *cell = &row->cells[i];
            if (cell->length > MAX_PLAIN_CELL_LENGTH ||
                cell->end_segment - cell->first_segment > MAX_PLAIN_CELL_SEGMENTS)
                return LAYOUT;
            numbers[i] += row > rows && row->count == rows->count && has_digit(cell);
        }
        regular += row->count == rows->count;
        labels += is_label(row->cells);
    }
    if (count < 2 || regular * 3 < count * 2)
        return LAYOUT;
    if (labels * 2 > count)
        return DATA;
    bool has_headings = could_be_headings(rows[0]);
    for (guint i = 0; i < MIN(rows->count, MAX_COLUMNS); i++) {
        bool first_fits = has_headings ? rows->cells[i].length > 0 : has_digit(&rows->cells[i]);
        if (first_fits && numbers[i] * 2 > regular - 1)
            return has_headings ? DATA_UNDER_FIRST_ROW : DATA;
    }
    return LAYOUT;
}

/* `first` is the first row with several cells. */
static TableKind kind_of(const Table *table, const GArray *all, guint first) {
    const Row *rows = (const Row *)all->data;
    bool has_row_headings = false;
    for (guint i = first; i < all->len; i++) {
        if (is_heading_row(rows[i]))
            return DATA;
        has_row_headings |= rows[i].count > 1 && rows[i].cells->is_heading;
    }
    if (table->has_inner_table || first == all->len)
        return LAYOUT;
    return has_row_headings ? DATA : kind_by_content(rows + first, all->len - first);
}

typedef struct {
    const SgOpenTables *tables;
    guint next_segment; /* The first of the page that is neither copied nor replaced. */
    GString *content;
    GArray *segments; /* Their starts count from that of `content`. */

    /* By column. */
    const Cell *cells[MAX_COLUMNS];  /* Of the current row, with those that reach down into it. */
    unsigned rows_left[MAX_COLUMNS]; /* That the cell still covers. */
    const Cell *headings[MAX_COLUMNS];
    const Cell *upper_headings[MAX_COLUMNS]; /* Of a group of columns. */
    unsigned columns;
    bool has_headings;
    bool follows_headings;
} Writer;

static void end_segment(Writer *writer, size_t start, uint8_t flags) {
    SgSegment segment = {(uint32_t)start, (uint32_t)(writer->content->len - start), flags, 0};
    g_array_append_val(writer->segments, segment);
    g_string_append_c(writer->content, '\0');
}

static void copy_segments(Writer *writer, guint end) {
    for (; writer->next_segment < end; writer->next_segment++) {
        SgSegment segment =
            g_array_index(writer->tables->segments, SgSegment, writer->next_segment);
        size_t start = writer->content->len;
        g_string_append_len(writer->content, writer->tables->content->str + segment.start,
                            segment.length);
        end_segment(writer, start, segment.flags);
    }
}

/* Returns false if the row has too many columns. */
static bool place_cells(Writer *writer, Row row) {
    for (unsigned column = 0; column < writer->columns; column++) {
        writer->rows_left[column] -= writer->rows_left[column] > 0;
        if (writer->rows_left[column] == 0)
            writer->cells[column] = NULL;
    }
    unsigned column = 0;
    for (const Cell *cell = row.cells; cell < row.cells + row.count; cell++) {
        while (column < MAX_COLUMNS && writer->cells[column])
            column++;
        if (column == MAX_COLUMNS)
            return false;
        for (unsigned end = MIN(column + cell->colspan, MAX_COLUMNS); column < end; column++) {
            writer->cells[column] = cell;
            writer->rows_left[column] = cell->rowspan;
        }
        writer->columns = MAX(writer->columns, column);
    }
    return true;
}

static void take_headings(Writer *writer) {
    for (unsigned column = 0; column < writer->columns; column++) {
        const Cell *above = writer->follows_headings ? writer->headings[column] : NULL;
        writer->headings[column] = writer->cells[column];
        writer->upper_headings[column] = above != writer->cells[column] ? above : NULL;
    }
    writer->has_headings = true;
}

static void append_cell(GString *content, const Cell *cell, size_t length) {
    size_t start = content->len;
    g_string_append_len(content, cell->text, (gssize)length);
    for (char *at = content->str + start; (at += strlen(at)) < content->str + content->len;)
        *at = ' ';
}

static void append_heading(GString *content, const Cell *heading, const char *end) {
    if (!heading || heading->length == 0 || heading->length > MAX_HEADING_LENGTH)
        return;
    append_cell(content, heading, heading->length - (heading->text[heading->length - 1] == ':'));
    g_string_append(content, end);
}

static void write_row(Writer *writer, Row row, uint8_t flags) {
    GString *content = writer->content;
    size_t start = content->len;
    const char *separator = "";
    for (unsigned column = 0; column < writer->columns; column++) {
        const Cell *cell = writer->cells[column];
        if (!cell || cell->length == 0 || (column > 0 && cell == writer->cells[column - 1]))
            continue;
        g_string_append(content, separator);
        append_heading(content, writer->upper_headings[column], " ");
        append_heading(content, writer->headings[column], HEADING_END);
        append_cell(content, cell, cell->length);
        separator = CELL_SEPARATOR;
        if (!writer->has_headings && cell == row.cells && is_label(cell))
            separator = cell->text[cell->length - 1] == ':' ? " " : HEADING_END;
    }
    end_segment(writer, start, flags | (writer->has_headings ? SG_SEGMENT_IS_RECORD : 0));
}

static bool should_join(const Writer *writer, Row row) {
    size_t longest = 0;
    for (guint i = 0; i < row.count; i++)
        longest = MAX(longest, row.cells[i].length);
    bool is_one_cell = row.count == 1 && writer->cells[0] == row.cells &&
                       (!writer->cells[1] || writer->cells[1] == row.cells);
    return longest > 0 && !is_one_cell && (writer->has_headings || longest <= MAX_CELL_LENGTH);
}

/* A row of headings gives no segment, since each row below repeats it. */
static void add_row(Writer *writer, Row row, bool is_headings) {
    bool is_placed = place_cells(writer, row);
    copy_segments(writer, row.cells->first_segment);
    if (is_placed && (is_headings || should_join(writer, row))) {
        if (is_headings)
            take_headings(writer);
        else
            write_row(
                writer, row,
                g_array_index(writer->tables->segments, SgSegment, writer->next_segment).flags);
        writer->next_segment = row.cells[row.count - 1].end_segment;
    }
    writer->follows_headings = is_headings;
}

static void replace_segments(const SgOpenTables *tables, guint first, const Writer *writer) {
    uint32_t start = g_array_index(tables->segments, SgSegment, first).start;
    g_string_append_len(g_string_truncate(tables->content, start), writer->content->str,
                        (gssize)writer->content->len);
    g_array_set_size(tables->segments, first);
    for (guint i = 0; i < writer->segments->len; i++) {
        SgSegment segment = g_array_index(writer->segments, SgSegment, i);
        segment.start += start;
        g_array_append_val(tables->segments, segment);
    }
}

/* Text that stands in a row but in none of its cells would be lost. */
static bool has_text_between_cells(const Table *table) {
    const Cell *cells = (const Cell *)table->cells->data;
    for (guint i = 1; i < table->cells->len; i++)
        if (!cells[i].starts_row && cells[i].first_segment != cells[i - 1].end_segment)
            return true;
    return false;
}

static void join_rows(const SgOpenTables *tables, const Table *table) {
    g_autoptr(GArray) all = rows_of(table, tables);
    const Row *rows = (const Row *)all->data;
    guint first = 0;
    while (first < all->len && rows[first].count < 2)
        first++;
    TableKind kind = kind_of(table, all, first);
    if (kind == LAYOUT || has_text_between_cells(table))
        return;
    guint end_of_data = all->len;
    while (end_of_data > 0 && is_heading_row(rows[end_of_data - 1]))
        end_of_data--;
    g_autoptr(GString) content = g_string_new(NULL);
    g_autoptr(GArray) segments = g_array_new(FALSE, FALSE, sizeof(SgSegment));
    Writer writer = {tables, table->first_segment, .content = content, .segments = segments};
    for (guint i = 0; i < end_of_data; i++) {
        add_row(&writer, rows[i],
                is_heading_row(rows[i]) || (kind == DATA_UNDER_FIRST_ROW && i == first));
        if (tables->content->len + content->len > tables->max_length)
            return;
    }
    copy_segments(&writer, tables->segments->len);
    if (segments->len > 0)
        replace_segments(tables, table->first_segment, &writer);
}

void sg_tables_end(SgOpenTables *tables, SgTag tag) {
    Table *table = innermost(tables);
    if (!table)
        return;
    end_cell(table, tables);
    table->in_row &= tag == SG_TAG_TD || tag == SG_TAG_TH;
    table->in_head &= tag != SG_TAG_THEAD;
    if (tag != SG_TAG_TABLE)
        return;
    if (!table->is_presentation && tables->open->len <= MAX_DEPTH)
        join_rows(tables, table);
    g_array_set_size(tables->open, tables->open->len - 1);
}

char *sg_row_without_headings(const char *segment) {
    if (!strstr(segment, CELL_SEPARATOR))
        return g_strdup(segment);
    g_auto(GStrv) cells = g_strsplit(segment, CELL_SEPARATOR, -1);
    GString *values = g_string_new(NULL);
    for (char **cell = cells; *cell; cell++) {
        const char *end = strstr(*cell, HEADING_END);
        g_string_append_printf(values, "%s ", end ? end + strlen(HEADING_END) : *cell);
    }
    return g_string_free(values, FALSE);
}
