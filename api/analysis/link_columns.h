/* The table of the links of a view, one row for each link in the HTML, internal and external. */
#pragma once

#include "api/analysis/analysis.h"
#include "api/outputs/table_options.h"

/* A new table of the chosen columns and rows. It borrows its texts from the site. */
SgTable *sg_link_table(SgAnalysis *analysis, const SgTableOptions *options, GError **error);
