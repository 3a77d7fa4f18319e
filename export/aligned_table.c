#include "export/aligned_table.h"

#include "export/text.h"
#include "graph/address.h"

#include <string.h>

enum {
    GAP = 2,
    SIGNIFICANT_DIGITS = 6,
    MIN_TEXT_WIDTH = 12,
    MAX_PADDED_WIDTH = 160, /* One huge cell overhangs rather than padding every line. */
};

#define BOLD "\033[1m"
#define HIT "\033[1;31m"
#define PLAIN "\033[0m"
#define LINK_TO "\033]8;;"
#define END_OF_TARGET "\033\\"

typedef struct {
    char text[8];
} RealFormat;

/* A column of the screen: a column of the table or, when transposed, a row. */
typedef struct {
    size_t width;
    size_t min_width;
    bool right_aligned;
} Field;

typedef struct {
    SgTable *table; /* The part at hand. */
    const SgPrintOptions *options;
    RealFormat *real_formats; /* For each column of the table. */
    size_t line_count;
    size_t field_count;
    Field *fields;
} Grid;

typedef struct {
    GString *text; /* Printable. */
    size_t width;
    bool is_heading;
    bool may_be_shortened;
} Cell;

static size_t character_width(const char *text) {
    if ((unsigned char)*text < 0x80)
        return 1;
    gunichar character = g_utf8_get_char(text);
    if (g_unichar_iszerowidth(character) || g_str_has_prefix(text, SG_HIT_START) ||
        g_str_has_prefix(text, SG_HIT_END))
        return 0;
    return g_unichar_iswide(character) ? 2 : 1;
}

static size_t display_width(const GString *text) {
    unsigned char all_bits = 0;
    for (size_t i = 0; i < text->len; i++)
        all_bits |= (unsigned char)text->str[i];
    if (all_bits < 0x80)
        return text->len;
    size_t width = 0;
    for (const char *next = text->str; *next; next = g_utf8_next_char(next))
        width += character_width(next);
    return width;
}

static bool fits_in_decimals(const SgColumn *column, size_t row_count, int decimals) {
    double scale = pow(10, decimals);
    for (size_t row = 0; row < row_count; row++) {
        double value = column->cells[row].real;
        if (isfinite(value) && round(value * scale) / scale != value)
            return false;
    }
    return true;
}

/* The same decimals for a whole column, so that its points line up. */
static RealFormat real_format(const SgColumn *column, size_t row_count) {
    double largest = 0;
    for (size_t row = 0; row < row_count; row++)
        if (isfinite(column->cells[row].real))
            largest = fmax(largest, fabs(column->cells[row].real));
    RealFormat format = {"%g"};
    if (largest < 1e-9 || largest > 1e15)
        return format;
    int decimals = MAX(0, SIGNIFICANT_DIGITS - 1 - (int)floor(log10(largest)));
    while (decimals > 0 && fits_in_decimals(column, row_count, decimals - 1))
        decimals--;
    g_snprintf(format.text, sizeof format.text, "%%.%df", decimals);
    return format;
}

static void append_value(GString *out, const Grid *grid, size_t index, size_t row) {
    const SgColumn *column = sg_table_at(grid->table, index);
    SgCell cell = column->cells[row];
    if (sg_column_is_null(column, row))
        g_string_append(out, "n/a");
    else if (column->type == SG_TEXT)
        sg_append_printable(out, cell.text);
    else if (column->type == SG_REAL)
        sg_append_real(out, grid->real_formats[index].text, cell.real);
    else if (column->type == SG_BOOLEAN)
        g_string_append(out, cell.integer ? "yes" : "no");
    else
        sg_append_integer(out, cell.integer);
}

static void read_cell(const Grid *grid, size_t line, size_t field, Cell *cell) {
    size_t index = grid->options->transposed ? line : field;
    size_t rows_and_heading = grid->options->transposed ? field : line;
    const SgColumn *column = sg_table_at(grid->table, index);
    cell->is_heading = rows_and_heading == 0;
    cell->may_be_shortened = !cell->is_heading && column->type == SG_TEXT;
    g_string_truncate(cell->text, 0);
    if (cell->is_heading)
        sg_append_printable(cell->text, column->name);
    else
        append_value(cell->text, grid, index, rows_and_heading - 1);
    cell->width = display_width(cell->text);
}

static void measure_fields(Grid *grid, Cell *cell) {
    size_t widest = grid->options->width > 0 ? grid->options->width : MAX_PADDED_WIDTH;
    for (size_t i = 0; i < grid->field_count; i++) {
        Field *field = &grid->fields[i];
        for (size_t line = 0; line < grid->line_count; line++) {
            read_cell(grid, line, i, cell);
            size_t min_width =
                cell->may_be_shortened ? MIN(cell->width, MIN_TEXT_WIDTH) : cell->width;
            field->width = MAX(field->width, cell->width);
            field->min_width = MAX(field->min_width, min_width);
        }
        field->width = MIN(field->width, widest);
        field->width = MAX(field->width, field->min_width);
        if (!grid->options->transposed) {
            SgType type = sg_table_at(grid->table, i)->type;
            field->right_aligned = type == SG_INTEGER || type == SG_REAL;
        }
    }
}

/* Shrinks the widest text columns until a line fits, or until all are at their minimum. */
static void narrow_fields(Grid *grid, size_t available) {
    size_t total = GAP * (grid->field_count - 1);
    for (size_t i = 0; i < grid->field_count; i++)
        total += grid->fields[i].width;
    for (; total > available; total--) {
        Field *widest = NULL;
        for (Field *field = grid->fields; field < grid->fields + grid->field_count; field++)
            if (field->width > field->min_width && (!widest || field->width >= widest->width))
                widest = field;
        if (!widest)
            return;
        widest->width--;
    }
}

static bool is_linkable(const char *text) {
    return sg_is_web_address(text) && !strchr(text, ' ');
}

/* Drops the start of a text whose first hit would otherwise be cut off. */
static void bring_hit_into_view(Cell *cell, size_t width) {
    const char *text = cell->text->str;
    const char *hit = strstr(text, SG_HIT_START);
    size_t before = 0;
    for (const char *at = text; hit && at < hit; at = g_utf8_next_char(at))
        before += character_width(at);
    if (before <= width / 2)
        return;
    const char *cut = text;
    for (cell->width++; before > width / 4 && cell->width > width; cut = g_utf8_next_char(cut)) {
        before -= character_width(cut);
        cell->width -= character_width(cut);
    }
    g_string_prepend(g_string_erase(cell->text, 0, cut - text), "…");
}

/* Prose is cut at the end. A URL is cut in the middle, since its end distinguishes it. */
static void shorten(Cell *cell, size_t width) {
    const char *text = cell->text->str;
    size_t room = width - 1;
    size_t head_room = *text == '/' || is_linkable(text) ? room / 4 : room;
    const char *cut = text;
    size_t head_width = 0;
    for (; head_width + character_width(cut) <= head_room; cut = g_utf8_next_char(cut))
        head_width += character_width(cut);
    const char *tail = cut;
    size_t tail_width = cell->width - head_width;
    for (; *tail && (tail_width > room - head_room || character_width(tail) == 0);
         tail = g_utf8_next_char(tail))
        tail_width -= character_width(tail);
    gssize position = cut - text;
    g_string_erase(cell->text, position, tail - cut);
    g_string_insert(cell->text, position, "…");
    cell->width = head_width + 1 + tail_width;
}

static void append_spaces(GString *out, size_t count) {
    size_t start = out->len;
    g_string_set_size(out, start + count);
    memset(out->str + start, ' ', count);
}

static void append_cell(GString *out, Cell *cell, size_t width, const SgPrintOptions *options) {
    bool bold = options->styled && cell->is_heading;
    bool has_hits = strstr(cell->text->str, SG_HIT_START);
    bool linked = options->styled && !has_hits && is_linkable(cell->text->str);
    if (bold)
        g_string_append(out, BOLD);
    if (linked)
        g_string_append_printf(out, LINK_TO "%s" END_OF_TARGET, cell->text->str);
    if (options->width > 0 && cell->width > width)
        bring_hit_into_view(cell, width);
    if (options->width > 0 && cell->width > width)
        shorten(cell, width);
    if (has_hits) {
        g_string_replace(cell->text, SG_HIT_START, options->styled ? HIT : "", 0);
        g_string_replace(cell->text, SG_HIT_END, options->styled ? PLAIN : "", 0);
    }
    g_string_append_len(out, cell->text->str, (gssize)cell->text->len);
    if (linked)
        g_string_append(out, LINK_TO END_OF_TARGET);
    if (bold || (has_hits && options->styled))
        g_string_append(out, PLAIN);
}

/* Padding is written only when a cell follows it, so that no line has trailing spaces. */
static void append_line(GString *out, const Grid *grid, size_t line, Cell *cell) {
    size_t pending_spaces = 0;
    for (size_t i = 0; i < grid->field_count; i++) {
        const Field *field = &grid->fields[i];
        read_cell(grid, line, i, cell);
        if (cell->text->len > 0) {
            append_spaces(out,
                          pending_spaces + (field->right_aligned ? field->width - cell->width : 0));
            append_cell(out, cell, field->width, grid->options);
            pending_spaces = 0;
        }
        pending_spaces +=
            GAP + (field->right_aligned ? 0 : field->width - MIN(cell->width, field->width));
    }
    g_string_append_c(out, '\n');
}

static void load_part(Grid *grid, const SgTableSource *source, size_t index) {
    sg_table_free(grid->table);
    grid->table = sg_table_source_part(source, index);
    grid->line_count =
        grid->options->transposed ? grid->table->columns->len : grid->table->row_count + 1;
}

static Grid grid_of(const SgTableSource *source, const SgPrintOptions *options) {
    Grid grid = {.options = options};
    load_part(&grid, source, 0);
    const SgTable *table = grid.table;
    grid.real_formats = g_new0(RealFormat, table->columns->len + 1);
    for (size_t i = 0; i < table->columns->len; i++)
        if (sg_table_at(table, i)->type == SG_REAL)
            grid.real_formats[i] = real_format(sg_table_at(table, i), table->row_count);
    grid.field_count = options->transposed ? table->row_count + 1 : table->columns->len;
    grid.fields = g_new0(Field, grid.field_count + 1);
    return grid;
}

static void grid_clear(Grid *grid) {
    sg_table_free(grid->table);
    g_free(grid->real_formats);
    g_free(grid->fields);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grid, grid_clear)

void sg_aligned_table_print(const SgTableSource *source, const SgPrintOptions *options,
                            FILE *stream) {
    g_auto(Grid) grid = grid_of(source, options);
    if (grid.table->columns->len == 0)
        return;
    size_t part_count = sg_table_source_part_count(source);
    g_autoptr(GString) cell_text = g_string_new(NULL);
    Cell cell = {.text = cell_text};
    for (size_t part = 0; part < part_count; part++) {
        load_part(&grid, source, part);
        measure_fields(&grid, &cell);
    }
    if (options->width > 0)
        narrow_fields(&grid, options->width);

    g_autoptr(GString) out = g_string_new(NULL);
    for (size_t part = 0; part < part_count && !ferror(stream); part++) {
        load_part(&grid, source, part);
        /* Line 0 is the heading. */
        for (size_t line = part > 0; line < grid.line_count; line++) {
            append_line(out, &grid, line, &cell);
            sg_flush_if_full(out, stream);
        }
    }
    sg_flush(out, stream);
}
