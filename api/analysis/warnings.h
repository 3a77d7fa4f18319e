/* What limits a result, as sentences for the user. Each function appends to the NULL-terminated
 * `*warnings`, which may be NULL. */
#pragma once

#include "api/analysis/state.h"

/* That the crawl is incomplete, or that its options kept it from a part of the site. */
void sg_add_crawl_warnings(const SgSite *site, char ***warnings);

/* Those, the filter of the analysis, and any of the user's sections that stayed empty. */
void sg_add_view_warnings(const SgAnalysis *analysis, char ***warnings);

/* All those, and the rows of the user's data that match no URL. */
void sg_add_scope_warnings(const SgAnalysis *analysis, char ***warnings);

/* Missing dictionaries, and the columns that are estimates. */
void sg_add_column_warnings(const SgAnalysis *analysis, char ***warnings);
