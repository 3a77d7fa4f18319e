/* The distinct values of a column, ranked by the number of rows that hold them. */
#pragma once

#include "graph/table.h"

typedef struct {
    char *name; /* "none" stands for null and for an empty text. */
    uint32_t size;
    uint32_t weight; /* The rank key: its size, less the rows that sg_categories_of ignores. */
    uint32_t first_row;
} SgCategory;

typedef struct {
    uint32_t count;
    SgCategory *items; /* The largest first; ties in order of first row. */
    uint32_t *of_row;
} SgCategories;

SgCategories *sg_categories_new(const SgColumn *column, size_t row_count);

/* The same for a column of `nodes`. Rows that are `generated` do not count for the rank of a
 * section, so that content sections get the colours before tags and archives. */
SgCategories *sg_categories_of(const SgTable *nodes, const SgColumn *column);

void sg_categories_free(SgCategories *categories);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgCategories, sg_categories_free)
