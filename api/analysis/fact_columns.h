/* The columns that come from the markup of the pages. */
#pragma once

#include "api/analysis/state.h"

/* Adds `description`, `h1` and `language`. */
bool sg_make_fact_columns(SgAnalysis *analysis, GError **error);

/* Those that came with the pages' text if that has been read, and otherwise from a scan for them
 * alone, which is quicker. */
const SgFacts *sg_analysis_page_facts(SgAnalysis *analysis, GError **error);
