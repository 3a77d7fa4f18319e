/* The table of the links in view as they were written, internal and external. */
#pragma once

#include "api/analysis/analysis.h"

/* What `links` shows unless told otherwise. NULL-ended. */
extern const char *const sg_usual_link_columns[];

/* A new table of the NULL-ended columns, for the first `limit` of `rows` (NULL for the links' own
 * order). It borrows its texts from the site. */
SgTable *sg_link_table(SgAnalysis *analysis, const char *const *names, const size_t *rows,
                       size_t limit, GError **error);
