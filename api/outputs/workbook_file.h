/* The workbook that goes to a client: a summary, tasks for a developer, the pages, the sections and
 * the redirects. */
#pragma once

#include "api/outputs/report_file.h"

/* Computes the columns that sg_workbook_write needs. */
bool sg_require_workbook_columns(SgAnalysis *analysis, GError **error);

/* After that and sg_report_data_finish. It only reads the analysis. */
bool sg_workbook_write(const SgReportData *report_data, SgAnalysis *analysis,
                       const SgOutputOptions *options, FILE *stream, GError **error);
