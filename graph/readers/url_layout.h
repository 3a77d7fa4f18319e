/* Detects the separator and the header of a table with a column of URLs. */
#pragma once

#include "graph/readers/rows.h"

typedef struct {
    size_t header_line;       /* 0 without a header. The last line of one that has several. */
    size_t first_line;        /* Of the rows below any titles and the header. */
    GPtrArray *joined_header; /* Of a header in several rows, for the caller to free; else NULL. */
} SgUrlLayout;

/* Judges by the first rows, and sets the separator of `rows`. */
SgUrlLayout sg_find_url_layout(SgRows *rows);
