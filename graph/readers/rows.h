/* Reads a delimited text table: with commas, semicolons, tabs, bars or spaces between the cells,
 * and with quotes, comments and empty rows. */
#pragma once

#include "graph/readers/lines.h"

#include <csv.h>

enum { SG_SAMPLE_ROWS = 40, SG_MAX_TITLE_ROWS = 10 };

typedef struct {
    SgLines lines;
    char separator;       /* A reader may choose another before it rewinds. */
    bool has_no_comments; /* Once the caller sets it, a line that begins with # is a row. */
    size_t line;          /* Where the current row begins. */
    size_t count;         /* Its cells, up to the last that is not empty. */
    bool has_quotes;

    GPtrArray *sample; /* The first lines, which can be read again. */
    size_t next_sample;
    bool is_sampling;
    struct csv_parser parser;
    bool is_row_complete;
    GString *texts;
    GArray *starts; /* Of size_t: where each cell is in `texts`. It never shrinks. */
    size_t cell_count;
} SgRows;

/* Reads the first lines and detects the separator. One that makes a row pass `is_header` wins. If
 * `is_header` is NULL, the separator is the one that the file states, or 0 for the caller to
 * choose. */
void sg_rows_begin(SgRows *rows, SgInput *input, bool (*is_header)(const SgRows *rows));
void sg_rows_clear(SgRows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgRows, sg_rows_clear)

/* Goes back to the first row. With `sample_only`, the rows end with the first lines, and it may be
 * called again. */
void sg_rows_rewind(SgRows *rows, bool sample_only);

/* False at the end, and after any failure of `lines`. */
bool sg_rows_next(SgRows *rows);

/* The cell without the white space round it. Empty if the row has no such column. */
static inline const char *sg_rows_cell(const SgRows *rows, size_t column) {
    return column < rows->count ? rows->texts->str + g_array_index(rows->starts, size_t, column)
                                : "";
}

/* The cells of the current row, as new strings. */
GPtrArray *sg_rows_copy(const SgRows *rows);

/* Whether the current row equals `header`, as happens in concatenated files. */
bool sg_rows_equals_header(const SgRows *rows, const GPtrArray *header);

#define sg_rows_fail(rows, ...) sg_lines_fail(&(rows)->lines, (rows)->line, __VA_ARGS__)
