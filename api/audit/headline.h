/* The figures that a client asks for first, on page one of the report and wherever else a site is
 * summed up. */
#pragma once

#include "api/analysis/analysis.h"
#include "restructure/audit/findings.h"

/* A new table of one row:
 *
 *   pages, orphans             The nodes of the view, and the orphans beside them.
 *   orphans_to_link            Those that the audit lists; null if it has not looked.
 *   indexable                  Of the pages; null if the source does not tell.
 *   errors, warnings, notices  Null if `findings` is NULL.
 *   within_three_clicks        The share of the pages; null without a start page.
 *
 * It adds the columns `depth` and `indexable` to the analysis. */
SgTable *sg_headline_figures(SgAnalysis *analysis, const SgFindings *findings, GError **error);
