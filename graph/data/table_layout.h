/* What each column of the user's table holds, judged by its header and a sample of its rows. */
#pragma once

#include "graph/data/measures.h"
#include "graph/data/numbers.h"
#include "graph/readers/url_table.h"

typedef struct {
    char *name; /* In snake_case, and unlike the others. NULL if the column is left out. */
    bool is_number;
    SgMeasure measure;
    SgDecimalMark mark;
} SgColumnLayout;

typedef struct {
    size_t url_column;
    size_t host_column; /* That gives the host of each path, or SIZE_MAX. */
    /* In a list of backlinks, the column of the pages that link. Otherwise SIZE_MAX. */
    size_t referrer_column;
    GArray *columns; /* Of SgColumnLayout, for each column of the table. */
} SgTableLayout;

SgTableLayout sg_table_layout(const SgUrlTable *table);
void sg_table_layout_clear(SgTableLayout *layout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgTableLayout, sg_table_layout_clear)

/* The host in a cell without "www.", as a new string: empty for a path, NULL for other text. */
char *sg_host_in_cell(const char *cell);
