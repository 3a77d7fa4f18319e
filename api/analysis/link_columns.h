/* The table of the links of a view, one row for each link in the HTML, internal and external. */
#pragma once

#include "api/analysis/analysis.h"
#include "api/outputs/table_options.h"
#include "export/table_source.h"

/* The chosen columns and rows, without their cells. It borrows the analysis. */
typedef struct SgLinkRows SgLinkRows;

SgLinkRows *sg_link_rows_new(SgAnalysis *analysis, const SgTableOptions *options, GError **error);
void sg_link_rows_free(SgLinkRows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgLinkRows, sg_link_rows_free)

/* It borrows `rows`. */
SgTableSource sg_link_rows_source(const SgLinkRows *rows);

/* The same as one new table, which borrows its texts from the site. */
SgTable *sg_link_table(SgAnalysis *analysis, const SgTableOptions *options, GError **error);
