/* Tables as an Excel workbook. Numbers are numbers, and no text becomes a formula. */
#pragma once

#include "export/table_source.h"

#include <stdio.h>

typedef struct {
    const SgTable *table;
    const char *const *headers; /* One for each column; NULL for their names. */
    const char *heading;        /* Above it, on a sheet with a title; or NULL. */
    bool is_transposed;         /* A row for each column, with its header first. */
    /* On a sheet without a title: all rows, if `table` has only the first, which decide the widths
     * and formats. */
    const SgTableSource *source;
} SgSheetPart;

/* Without a title it is one table, with a frozen header and filters, that goes on in further sheets
 * if it has more rows than Excel allows. With a title it is a page to read: notes, and then parts
 * one below another. */
typedef struct {
    const char *name; /* At most 24 characters, and none of []:*?/\ */
    const SgSheetPart *parts;
    size_t part_count;
    const char *title;
    char **notes; /* NULL or NULL-terminated. */
    bool wraps;   /* Long texts take several lines. */
} SgSheet;

/* `time` is when the workbook says that it was made: ISO 8601, or NULL for now. */
bool sg_xlsx_write(const SgSheet *sheets, size_t count, const char *time, FILE *stream,
                   GError **error);

/* A workbook of just this table. */
bool sg_xlsx_write_table(const SgTableSource *source, FILE *stream, GError **error);
