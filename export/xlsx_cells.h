/* How the cells of a column are written to a worksheet: their format, width and escaping. */
#pragma once

#include "graph/table.h"

#include <xlsxwriter.h>

/* It keeps numbers apart from the next text, and their header clear of its filter button. */
enum { SG_NUMBER_INDENT = 2 };

typedef struct {
    lxw_workbook *workbook;
    lxw_worksheet *sheet;
    /* For the functions' own use: */
    GString *text;
    GHashTable *formats; /* It frees its keys, which are strings. */
} SgCellWriter;

typedef struct {
    lxw_format *format;
    double width; /* In characters. */
    bool wraps;
} SgCellStyle;

/* Chosen by the column's name and values. */
SgCellStyle sg_cell_style(const SgCellWriter *writer, const SgColumn *column, size_t row_count,
                          bool wraps);

/* About how many lines a text takes when it is wrapped. It may be NULL. */
unsigned sg_count_lines(const char *text, double width);

/* Both write nothing for a null. */
void sg_write_cell(const SgCellWriter *writer, lxw_row_t row, size_t column, lxw_format *format,
                   const SgColumn *from, size_t table_row);
void sg_write_text_cell(const SgCellWriter *writer, lxw_row_t row, size_t column, const char *text,
                        lxw_format *format);
