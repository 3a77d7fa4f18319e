/* Every column that a page can have, and who makes it. */
#pragma once

#include "api/analysis/analysis.h"

/* What `pages` shows unless told otherwise. NULL-ended. */
extern const char *const sg_usual_page_columns[];

/* A new list of those and the columns of its patterns. */
char **sg_shown_page_columns(const SgAnalysis *analysis);

bool sg_is_page_column(const char *name);

/* Adds the column to the analysis, with any that come out of the same work. */
bool sg_page_column_make(SgAnalysis *analysis, const char *name, GError **error);
