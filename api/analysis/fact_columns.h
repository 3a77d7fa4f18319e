/* The columns that come from the markup of the pages. */
#pragma once

#include "api/analysis/state.h"

/* Adds `description`, `h1` and `language`. */
bool sg_make_fact_columns(SgAnalysis *analysis, GError **error);
