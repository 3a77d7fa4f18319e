/* The tables and notes of the workbook's first sheet. */
#pragma once

#include "api/outputs/report_file.h"

/* A new table of one row: the figures that a client asks for first, and those of the graph. */
SgTable *sg_workbook_figures(const SgAnalysis *analysis, const SgReportData *report_data);

/* A new table of the checks with findings, the most urgent first: problem, severity, findings,
 * pages and any weight. */
SgTable *sg_workbook_checks(const SgReportData *report_data);

/* A new list of sentences on what was crawled, and on the data. `scope` may be NULL. */
char **sg_workbook_notes(const SgAnalysis *analysis, const char *scope);
