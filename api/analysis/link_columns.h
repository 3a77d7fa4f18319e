/* The table of the links of a view, one row for each link in the HTML, internal and external. */
#pragma once

#include "api/analysis/analysis.h"

/* The default columns of `links`. NULL-ended. */
extern const char *const sg_default_link_columns[];

/* A new table of the NULL-ended columns, for the first `limit` of `rows` (NULL for the links' own
 * order). It borrows its texts from the site. */
SgTable *sg_link_table(SgAnalysis *analysis, const char *const *names, const size_t *rows,
                       size_t limit, GError **error);
