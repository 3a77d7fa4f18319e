/* The data of the report besides the figures: the audit, the links to add, and the matches.
 */
#pragma once

#include "api/audit/auditing.h"

/* Initialise it with zeros. The tables are those of SgReport. */
typedef struct {
    SgFindings *audit;
    SgTable *headline;
    SgTable *priorities;
    SgTable *checks;
    SgTable *findings;
    SgTable *suggestions;
    SgTable *topic_links;
    uint32_t topic_pages;
    GThread *topic_finder; /* While it fills those two; else NULL. */
    SgTable *left_out;
    SgTable *patterns;
    SgTable *matches;
    const char *workbook; /* The name of the workbook that goes with the report, or NULL. */
} SgReportData;

/* Computes the map, the figures, the suggestions and the columns that the audit needs, while the
 * pages are read on other threads. From then on nothing here changes the analysis. */
bool sg_report_data_prepare(SgReportData *report_data, SgAnalysis *analysis, GError **error);

/* Runs the audit, and fills the remaining tables. */
bool sg_report_data_finish(SgReportData *report_data, SgAnalysis *analysis, GError **error);

void sg_report_data_clear(SgReportData *report_data);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgReportData, sg_report_data_clear)

/* Writes the report, after sg_report_data_finish. `migration` may be NULL. */
bool sg_report_data_write(const SgReportData *report_data, SgAnalysis *analysis,
                          const SgMigration *migration, const SgOutputOptions *options,
                          SgPictureFormat format, FILE *stream, GError **error);
