/* Draws a table in the report. It breaks pages between rows, and repeats its headings on each. */
#pragma once

#include "graph/table.h"
#include "viz/report/flow.h"

typedef enum {
    SG_SHOW_PLAIN,   /* Text, a whole number or a decimal, by the column's type. */
    SG_SHOW_FIGURE,  /* Text that is right-aligned, like numbers. */
    SG_SHOW_PERCENT, /* A share of 1. */
    SG_SHOW_URL,     /* Short, and clickable. */
    SG_SHOW_DETAIL,  /* Text with URLs in it. */
    SG_SHOW_LINES,   /* The same, and its line breaks are kept. */
    SG_SHOW_BAR,     /* As long as its share of the column's largest value. */
    SG_SHOW_SWATCH,  /* A dot of this colour. */
} SgCellFormat;

typedef struct {
    const char *name;    /* Of a column of the table. NULL ends the list. */
    const char *heading; /* If the first column has none, there is no row of headings. */
    double width;        /* Those of width 0 share what the others leave. */
    SgCellFormat show;
    int lines; /* The lines that a text may wrap to before it is cut; 0 is one. */
} SgReportColumn;

/* So much of a table, and the rest of that row, stays on the page of its heading. */
enum { SG_TABLE_START_HEIGHT = 160 };

/* What a part's heading keeps with it if tables with subheadings follow. */
enum { SG_GROUP_START_HEIGHT = 300 };

/* The last of a list of columns: `weight` under this heading, or with NULL the list's end. */
SgReportColumn sg_weight_column(const char *heading);

/* A new table of the rows whose text in `column` is `value`. It borrows from `table`. */
SgTable *sg_rows_where(const SgTable *table, const char *column, const char *value);

/* Lists the first `max_rows` rows, and says how many are left out. `heading` may be NULL. */
void sg_flow_table(SgFlow *flow, const SgHeading *heading, const SgTable *table,
                   const SgReportColumn *columns, size_t max_rows);
