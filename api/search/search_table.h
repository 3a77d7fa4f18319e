/* The table of `sitegraph search`, and its options. */
#pragma once

#include "api/outputs/table_options.h"
#include "api/search/search.h"

/* For an SgSearchOptions. */
extern const SgOptionGroup sg_search_group;

/* A new table of the chosen columns and rows of a search. It borrows from `*result`, which the
 * caller frees even on failure. `table_options` decide the members `columns` and `defers_snippets`.
 */
SgTable *sg_search_table(SgAnalysis *analysis, const char *query, const SgSearchOptions *options,
                         const SgTableOptions *table_options, SgSearchResult **result,
                         GError **error);
