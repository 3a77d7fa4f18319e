#include "export/xlsx_cells.h"

enum {
    MAX_TEXT_UNITS = 32767, /* Excel's limit, in UTF-16. */
    MEASURED_ROWS = 500,
    MAX_WIDTH = 60,
    MAX_WRAPPED_WIDTH = 48,
    MAX_LINES = 8,
};

#define TEXT_PATTERN "@" /* A cell with it stays text when the user edits it. */

static bool is_named(const SgColumn *column, const char *words) {
    g_autofree char *pattern = g_strdup_printf("(^|_)(%s)(_|$)", words);
    return g_regex_match_simple(pattern, column->name, 0, 0);
}

static double largest_value(const SgColumn *column, size_t row_count) {
    double largest = 0;
    for (size_t row = 0; row < row_count; row++)
        if (!sg_column_is_null(column, row))
            largest = fmax(largest, fabs(sg_column_number(column, row)));
    return largest;
}

static const char *number_format(const SgColumn *column, double largest) {
    if (column->type == SG_INTEGER)
        return is_named(column, "id|year|code|sku|date") ? "0" : "#,##0";
    if (column->type == SG_BOOLEAN) /* Without a format LibreOffice may show 1 and 0. */
        return "\"TRUE\";\"TRUE\";\"FALSE\"";
    if (largest <= 1 && is_named(column, "ctr|share|rate|percent|confidence|cohesion"))
        return "0.0%";
    return largest >= 1 || largest == 0 ? "#,##0.00" : largest >= 0.1 ? "0.0000" : "0.000000";
}

static double text_width(const SgColumn *column, size_t row_count) {
    glong longest = 0;
    for (size_t row = 0; row < row_count; row += row_count / MEASURED_ROWS + 1)
        if (column->cells[row].text)
            longest = MAX(longest, g_utf8_strlen(column->cells[row].text, -1));
    return (double)longest + 2;
}

/* Columns share equal formats: for a second of a kind, libxlsxwriter would look up the first again
 * at every cell. */
static lxw_format *cell_format(const SgCellWriter *writer, const char *pattern, bool wraps) {
    g_autofree char *key = g_strdup_printf("%d%s", wraps, pattern);
    lxw_format *format = g_hash_table_lookup(writer->formats, key);
    if (format)
        return format;
    format = workbook_add_format(writer->workbook);
    format_set_num_format(format, pattern);
    format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
    if (wraps)
        format_set_text_wrap(format);
    if (!g_str_equal(pattern, TEXT_PATTERN)) {
        format_set_align(format, LXW_ALIGN_RIGHT);
        format_set_indent(format, SG_NUMBER_INDENT);
    }
    g_hash_table_insert(writer->formats, g_steal_pointer(&key), format);
    return format;
}

SgCellStyle sg_cell_style(const SgCellWriter *writer, const SgColumn *column, size_t row_count,
                          bool wraps) {
    SgCellStyle style = {0};
    if (column->type != SG_TEXT) {
        double largest = largest_value(column, row_count);
        style.format = cell_format(writer, number_format(column, largest), false);
        style.width = fmin(fmax(13, 1.4 * log10(largest + 1) + 8), MAX_WIDTH);
        return style;
    }
    style.format = cell_format(writer, TEXT_PATTERN, wraps);
    style.wraps = wraps;
    style.width = fmin(text_width(column, row_count), wraps ? MAX_WRAPPED_WIDTH : MAX_WIDTH);
    return style;
}

static bool is_plain(const char *text) {
    bool has_other = false;
    size_t length = 0;
    for (; text[length]; length++)
        has_other |=
            (signed char)text[length] < ' ' || (text[length] == '_' && text[length + 1] == 'x');
    return !has_other && length <= MAX_TEXT_UNITS;
}

/* Excel reads "_x0041_" as "A". */
static bool begins_escape(const char *text) {
    enum { DIGITS = 4 };
    return text[0] == '_' && text[1] == 'x' &&
           strspn(text + 2, "0123456789ABCDEFabcdef") == DIGITS && text[2 + DIGITS] == '_';
}

/* Without what XML cannot hold, and cut to the longest text of a cell. */
static const char *cleaned(GString *out, const char *text) {
    static const char escaped_underscore[] = "_x005F_";
    if (is_plain(text))
        return text;
    g_string_truncate(out, 0);
    size_t units = 0;
    for (; *text && units + sizeof escaped_underscore < MAX_TEXT_UNITS;
         text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        bool is_noncharacter =
            (character & 0xFFFE) == 0xFFFE || (character >= 0xFDD0 && character <= 0xFDEF);
        if (is_noncharacter || (character < ' ' && character != '\n' && character != '\t'))
            continue;
        bool is_escape = begins_escape(text);
        if (is_escape)
            g_string_append(out, escaped_underscore);
        else
            g_string_append_unichar(out, character);
        units += is_escape ? strlen(escaped_underscore) : 1 + (character > 0xFFFF);
    }
    return *text ? g_string_append(out, "…")->str : out->str;
}

void sg_write_text_cell(const SgCellWriter *writer, lxw_row_t row, size_t column, const char *text,
                        lxw_format *format) {
    if (text)
        worksheet_write_string(writer->sheet, row, (lxw_col_t)column, cleaned(writer->text, text),
                               format);
}

unsigned sg_count_lines(const char *text, double width) {
    const double usable_share = 0.9; /* Lines break between words. */
    double length = text ? (double)g_utf8_strlen(text, -1) : 0;
    return length < width ? 1 : (unsigned)fmin(ceil(length / (usable_share * width)), MAX_LINES);
}

void sg_write_cell(const SgCellWriter *writer, lxw_row_t row, size_t column, lxw_format *format,
                   const SgColumn *from, size_t table_row) {
    SgCell cell = from->cells[table_row];
    lxw_col_t at = (lxw_col_t)column;
    if (sg_column_is_null(from, table_row))
        return;
    if (from->type == SG_BOOLEAN)
        worksheet_write_boolean(writer->sheet, row, at, cell.integer != 0, format);
    else if (from->type != SG_TEXT)
        worksheet_write_number(writer->sheet, row, at, sg_column_number(from, table_row), format);
    else
        sg_write_text_cell(writer, row, column, cell.text, format);
}
