/* Combines the rows of the user's data that belong together, such as those of one page. */
#pragma once

#include "graph/data/user_data.h"

typedef struct {
    const SgDataFile *file;
    const uint32_t *groups; /* For each of its rows: a row of the result, or UINT32_MAX for none. */
} SgGroupedRows;

/* Adds the column `name` to `result`, from the column `column` of those `parts` that have one.
 * Amounts are added up. An average is weighted by the file's impressions, or else by its visits,
 * views, users or rows. A group without a value stays null. Texts are borrowed from the files. */
void sg_combine_column(const SgGroupedRows *parts, size_t part_count, const char *column,
                       SgTable *result, const char *name);
