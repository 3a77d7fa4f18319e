/* Filters and sorts a table by what the page shows of it. The page decodes URLs and leaves out
 * their scheme, and may show several columns in one cell, which it names as "title+url". */
#pragma once

#include "graph/table.h"

/* Keeps those `rows` (of size_t) that have each word of `filter` in one of the columns that `shown`
 * names, as "title+url,depth"; if it is NULL, in any. Letter case and accents do not matter. */
bool sg_keep_rows_showing(GArray *rows, const SgTable *table, const char *shown, const char *filter,
                          GError **error);

/* The row numbers in the order of `cell`, in a new array. Severities go from worst to best. */
size_t *sg_order_as_shown(const SgTable *table, const char *cell, bool descending, GError **error);
