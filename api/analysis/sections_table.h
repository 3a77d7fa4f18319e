/* The table of `sitegraph sections`. */
#pragma once

#include "api/analysis/analysis.h"
#include "base/option.h"

/* `between`, for a bool. */
extern const SgOptionGroup sg_between_group;

/* A new table with a row for each section or host, or for the links `between` each two. The
 * analysis itself must not be grouped. */
SgTable *sg_sections_table(SgAnalysis *analysis, SgGrouping grouping, bool between, GError **error);
