/* The shortest click path between two pages. */
#pragma once

#include "api/analysis/analysis.h"

/* A new table of step, anchor, url, title and template, from step 0 at `from`. Both ends are as a
 * user types them; `from` is NULL for the start page. It is an error if there is no path. The table
 * borrows its texts from the analysis. */
SgTable *sg_click_path(SgAnalysis *analysis, const char *from, const char *to, GError **error);
