/* The table of `sitegraph pages`. */
#pragma once

#include "api/analysis/analysis.h"
#include "api/outputs/table_options.h"

/* A new list of the columns that sg_pages_table will compute. */
char **sg_pages_table_columns(const SgAnalysis *analysis, const SgTableOptions *options);

/* A new table of the chosen columns and rows, which borrows from the analysis. If some columns are
 * estimates, a last column `estimated` names them. */
SgTable *sg_pages_table(SgAnalysis *analysis, const SgTableOptions *options, GError **error);
