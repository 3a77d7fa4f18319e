/* A table that is made a part at a time, so that a long one need not fit in memory. */
#pragma once

#include "graph/table.h"

typedef struct {
    size_t row_count;
    size_t rows_per_part;
    /* A new table of `count` rows from `first` on. Every part has the same columns. */
    SgTable *(*make)(const void *data, size_t first, size_t count);
    const void *data;
} SgTableSource;

/* A source whose only part borrows all of `table`. */
SgTableSource sg_table_source_of(const SgTable *table);

/* At least one, which has the columns even if there are no rows. */
size_t sg_table_source_part_count(const SgTableSource *source);

/* A new table. */
SgTable *sg_table_source_part(const SgTableSource *source, size_t index);
