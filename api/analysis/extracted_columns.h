/* The columns that the user defines by XPath. */
#pragma once

#include "api/analysis/state.h"

/* Adds one for each of the option `extractions`. */
bool sg_add_extracted_columns(SgAnalysis *analysis, GError **error);
