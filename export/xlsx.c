#include "export/xlsx.h"

#include "base/error.h"
#include "base/scratch.h"
#include "export/xlsx_cells.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    MAX_TABLE_ROWS = LXW_ROW_MAX - 1,
    FILTER_BUTTON_WIDTH = 5,
    MAX_HEADER_WIDTH = 24,
    HEADER_COLOR = 0x1B2430,
    MUTED_COLOR = 0x5A6573,
    PAPER_A4 = 9,
};

/* Of a sheet with a title: its first column has the sentences, and the others have short values. */
static const double page_widths[] = {76, 16, 14, 14, 18};

typedef struct {
    SgCellWriter cells;
    lxw_format *title, *note, *heading;
    lxw_format *text_header, *number_header;
} Writer;

static lxw_format *new_format(lxw_workbook *workbook, double size, lxw_color_t color,
                              bool is_bold) {
    lxw_format *format = workbook_add_format(workbook);
    format_set_font_size(format, size);
    format_set_font_color(format, color);
    if (is_bold)
        format_set_bold(format);
    return format;
}

static lxw_format *header_format(lxw_workbook *workbook) {
    lxw_format *format = new_format(workbook, 11, LXW_COLOR_WHITE, true);
    format_set_bg_color(format, HEADER_COLOR);
    format_set_align(format, LXW_ALIGN_VERTICAL_CENTER);
    return format;
}

static Writer begin_writer(lxw_workbook *workbook, GString *text, GHashTable *formats) {
    Writer writer = {
        .cells = {workbook, NULL, text, formats},
        .title = new_format(workbook, 18, HEADER_COLOR, true),
        .note = new_format(workbook, 11, MUTED_COLOR, false),
        .heading = new_format(workbook, 13, HEADER_COLOR, true),
        .text_header = header_format(workbook),
        .number_header = header_format(workbook),
    };
    format_set_text_wrap(writer.note);
    format_set_align(writer.number_header, LXW_ALIGN_RIGHT);
    format_set_indent(writer.number_header, SG_NUMBER_INDENT);
    return writer;
}

static const char *header_of(const SgSheetPart *part, size_t column) {
    return part->headers ? part->headers[column] : sg_table_at(part->table, column)->name;
}

static SgCellStyle *styles_of(const Writer *writer, const SgTable *table, bool wraps) {
    SgCellStyle *styles = g_new(SgCellStyle, table->columns->len + 1);
    for (size_t i = 0; i < table->columns->len; i++)
        styles[i] = sg_cell_style(&writer->cells, sg_table_at(table, i), table->row_count, wraps);
    return styles;
}

/* LibreOffice does not fit a row to its wrapped text, so the height is given. */
static void make_room(const Writer *writer, lxw_row_t row, unsigned lines) {
    if (lines > 1)
        worksheet_set_row(writer->cells.sheet, row, lines * LXW_DEF_ROW_HEIGHT + 3, NULL);
}

static unsigned lines_of_row(const SgTable *table, const SgCellStyle *styles, size_t row) {
    unsigned lines = 1;
    for (size_t i = 0; i < table->columns->len; i++)
        if (styles[i].wraps)
            lines =
                MAX(lines, sg_count_lines(sg_table_at(table, i)->cells[row].text, styles[i].width));
    return lines;
}

static void write_row(const Writer *writer, const SgTable *table, const SgCellStyle *styles,
                      size_t row, lxw_row_t sheet_row) {
    make_room(writer, sheet_row, lines_of_row(table, styles, row));
    for (size_t i = 0; i < table->columns->len; i++)
        sg_write_cell(&writer->cells, sheet_row, i, styles[i].format, sg_table_at(table, i), row);
}

static void write_header(const Writer *writer, const SgSheetPart *part, lxw_row_t row) {
    for (size_t i = 0; i < part->table->columns->len; i++) {
        bool is_text = sg_table_at(part->table, i)->type == SG_TEXT;
        sg_write_text_cell(&writer->cells, row, i, header_of(part, i),
                           is_text ? writer->text_header : writer->number_header);
    }
}

static void begin_sheet(Writer *writer, const char *name) {
    lxw_worksheet *sheet = writer->cells.sheet =
        workbook_add_worksheet(writer->cells.workbook, name);
    worksheet_freeze_panes(sheet, 1, 0);
    worksheet_set_paper(sheet, PAPER_A4);
    worksheet_set_landscape(sheet);
    worksheet_fit_to_pages(sheet, 1, 0);
}

static void begin_table_sheet(Writer *writer, const SgSheet *sheet, const SgSheetPart *part,
                              const SgCellStyle *styles, size_t first_row, size_t row_count) {
    g_autofree char *name =
        first_row ? g_strdup_printf("%s %zu", sheet->name, first_row / MAX_TABLE_ROWS + 1)
                  : g_strdup(sheet->name);
    begin_sheet(writer, name);
    lxw_worksheet *cells = writer->cells.sheet;
    worksheet_repeat_rows(cells, 0, 0);
    size_t column_count = part->table->columns->len;
    for (size_t i = 0; i < column_count; i++) {
        const char *header = header_of(part, i);
        double least =
            (double)MIN(g_utf8_strlen(header, -1), MAX_HEADER_WIDTH) + FILTER_BUTTON_WIDTH;
        worksheet_set_column(cells, (lxw_col_t)i, (lxw_col_t)i, fmax(styles[i].width, least), NULL);
    }
    write_header(writer, part, 0);
    worksheet_autofilter(cells, 0, 0, (lxw_row_t)MIN(row_count - first_row, MAX_TABLE_ROWS),
                         (lxw_col_t)(column_count - 1));
}

static SgTableSource source_of(const SgSheetPart *part) {
    return part->source ? *part->source : sg_table_source_of(part->table);
}

static void write_table(Writer *writer, const SgSheet *sheet) {
    const SgSheetPart *part = sheet->parts;
    g_autofree SgCellStyle *styles = styles_of(writer, part->table, sheet->wraps);
    SgTableSource source = source_of(part);
    begin_table_sheet(writer, sheet, part, styles, 0, source.row_count);
    for (size_t i = 0, written = 0; i < sg_table_source_part_count(&source); i++) {
        g_autoptr(SgTable) table = sg_table_source_part(&source, i);
        for (size_t row = 0; row < table->row_count; row++, written++) {
            if (written > 0 && written % MAX_TABLE_ROWS == 0)
                begin_table_sheet(writer, sheet, part, styles, written, source.row_count);
            write_row(writer, table, styles, row, (lxw_row_t)(1 + written % MAX_TABLE_ROWS));
        }
    }
}

/* Returns the row after the part. */
static lxw_row_t write_part(const Writer *writer, const SgSheetPart *part, lxw_row_t row) {
    const SgTable *table = part->table;
    g_autofree SgCellStyle *styles = styles_of(writer, table, true);
    if (part->heading)
        sg_write_text_cell(&writer->cells, row++, 0, part->heading, writer->heading);
    if (!part->is_transposed) {
        for (size_t i = 0; i < MIN(table->columns->len, G_N_ELEMENTS(page_widths)); i++)
            styles[i].width = page_widths[i];
        write_header(writer, part, row);
        for (size_t i = 0; i < table->row_count; i++)
            write_row(writer, table, styles, i, row + 1 + (lxw_row_t)i);
        return row + 1 + (lxw_row_t)table->row_count;
    }
    for (size_t i = 0; i < table->columns->len; i++, row++) {
        sg_write_text_cell(&writer->cells, row, 0, header_of(part, i), NULL);
        for (size_t k = 0; k < table->row_count; k++)
            sg_write_cell(&writer->cells, row, k + 1, styles[i].format, sg_table_at(table, i), k);
    }
    return row;
}

static void write_page(Writer *writer, const SgSheet *sheet) {
    begin_sheet(writer, sheet->name);
    worksheet_gridlines(writer->cells.sheet, LXW_HIDE_ALL_GRIDLINES);
    for (size_t i = 0; i < G_N_ELEMENTS(page_widths); i++)
        worksheet_set_column(writer->cells.sheet, (lxw_col_t)i, (lxw_col_t)i, page_widths[i], NULL);
    lxw_row_t row = 0;
    sg_write_text_cell(&writer->cells, row++, 0, sheet->title, writer->title);
    for (char **note = sheet->notes; note && *note; note++) {
        make_room(writer, row, sg_count_lines(*note, page_widths[0]));
        sg_write_text_cell(&writer->cells, row++, 0, *note, writer->note);
    }
    for (size_t i = 0; i < sheet->part_count; i++)
        row = write_part(writer, &sheet->parts[i], row + 1);
}

static lxw_error write_file(const SgSheet *sheets, size_t count, const char *time,
                            const char *path) {
    /* Each row goes to a temporary file as soon as the next begins. */
    lxw_workbook_options options = {.constant_memory = true, .tmpdir = (char *)g_get_tmp_dir()};
    lxw_workbook *workbook = workbook_new_opt(path, &options);
    if (!workbook)
        return LXW_ERROR_MEMORY_MALLOC_FAILED;
    g_autoptr(GDateTime) made = time ? g_date_time_new_from_iso8601(time, NULL) : NULL;
    workbook_set_properties(workbook,
                            &(lxw_doc_properties){.author = "sitegraph",
                                                  .created = made ? g_date_time_to_unix(made) : 0});
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GHashTable) formats = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Writer writer = begin_writer(workbook, text, formats);
    for (size_t i = 0; i < count; i++)
        (sheets[i].title ? write_page : write_table)(&writer, &sheets[i]);
    return workbook_close(workbook);
}

static bool copy_to_stream(int fd, FILE *stream) {
    char block[1 << 16];
    ssize_t length;
    while ((length = read(fd, block, sizeof block)) > 0)
        (void)fwrite(block, 1, (size_t)length, stream);
    return length == 0;
}

static size_t xml_size(const SgTable *table) {
    enum { BYTES_PER_CELL = 60 };
    size_t size = BYTES_PER_CELL * (table->row_count + 1) * table->columns->len;
    for (size_t i = 0; i < table->columns->len; i++) {
        const SgColumn *column = sg_table_at(table, i);
        for (size_t row = 0; column->type == SG_TEXT && row < table->row_count; row++)
            size += column->cells[row].text ? strlen(column->cells[row].text) : 0;
    }
    return size;
}

static size_t xml_size_of_part(const SgSheetPart *part) {
    SgTableSource source = source_of(part);
    size_t size = 0;
    for (size_t i = 0; i < sg_table_source_part_count(&source); i++) {
        g_autoptr(SgTable) table = sg_table_source_part(&source, i);
        size += xml_size(table);
    }
    return size;
}

/* libxlsxwriter does not check its writes to temporary files, so a full disk would damage the
 * workbook unnoticed. It keeps each sheet there twice. False with errno set. */
static bool has_room(int fd, const SgSheet *sheets, size_t count) {
    size_t size = 1 << 16;
    for (const SgSheet *sheet = sheets; sheet < sheets + count; sheet++)
        for (size_t i = 0; i < sheet->part_count; i++)
            size += 2 * xml_size_of_part(&sheet->parts[i]);
    errno = posix_fallocate(fd, 0, (off_t)size);
    return errno == 0 && ftruncate(fd, 0) == 0;
}

static bool write_through(int fd, const SgSheet *sheets, size_t count, const char *time,
                          GError **error) {
    if (fd < 0 || !has_room(fd, sheets, count))
        return sg_fail_errno(error, "write a workbook's temporary files in", g_get_tmp_dir());
    /* libxlsxwriter writes only to a file that it opens by name. */
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);
    lxw_error status = write_file(sheets, count, time, path);
    return status == LXW_NO_ERROR ||
           sg_fail_as(error, SG_ERROR_FILE, "cannot write a workbook in %s: %s", g_get_tmp_dir(),
                      lxw_strerror(status));
}

bool sg_xlsx_write(const SgSheet *sheets, size_t count, const char *time, FILE *stream,
                   GError **error) {
    int fd = sg_scratch_file(g_get_tmp_dir());
    bool is_written =
        write_through(fd, sheets, count, time, error) &&
        (copy_to_stream(fd, stream) || sg_fail_errno(error, "read a workbook in", g_get_tmp_dir()));
    if (fd >= 0)
        close(fd);
    return is_written;
}

bool sg_xlsx_write_table(const SgTableSource *source, FILE *stream, GError **error) {
    g_autoptr(SgTable) table = sg_table_source_part(source, 0);
    if (table->columns->len > LXW_COL_MAX)
        return sg_fail(error, "a workbook holds at most %d columns; save the table as CSV",
                       LXW_COL_MAX);
    const SgSheet sheet = {"Table", &(SgSheetPart){.table = table, .source = source},
                           .part_count = 1};
    return sg_xlsx_write(&sheet, 1, NULL, stream, error);
}
