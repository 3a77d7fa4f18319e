/* The columns of the table of pages, and the function that computes each. */
#pragma once

#include "api/analysis/state.h"

/* The default columns of `pages`. NULL-terminated. */
extern const char *const sg_default_page_columns[];

/* A new list of those, followed by the columns of the user's data and patterns. */
char **sg_shown_page_columns(const SgAnalysis *analysis);

bool sg_is_page_column(const char *name);

/* Whether the analysis has such a column or can make it. Letter case does not matter, since Gephi
 * ignores it. */
bool sg_is_column_name_taken(const SgAnalysis *analysis, const char *name);

/* Computes those of the NULL-terminated columns that `analysis->pages` does not have yet. */
bool sg_analysis_require(SgAnalysis *analysis, const char *const *names, GError **error);
