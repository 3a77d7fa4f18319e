/* The parts of a report. Each adds itself to the flow, or adds nothing if it has no data. */
#pragma once

#include "viz/map/scene.h"
#include "viz/report/comparison_maps.h"
#include "viz/report/top_findings.h"
#include "viz/wording.h"

typedef void SgReportPart(SgFlow *flow, const SgReport *report, const SgScene *scene);

/* Fills page one. */
SgReportPart sg_report_summary;
void sg_report_migration_summary(SgFlow *flow, const SgReport *report, const SgScene *scene,
                                 const SgComparisonMaps *maps);

SgReportPart sg_report_charts;
SgReportPart sg_report_figures;
SgReportPart sg_report_matrix;
SgReportPart sg_report_tree;
SgReportPart sg_report_sections;
SgReportPart sg_report_top_pages;
SgReportPart sg_report_findings;
SgReportPart sg_report_suggestions;
SgReportPart sg_report_matches;
SgReportPart sg_report_left_out;
SgReportPart sg_report_definitions;
SgReportPart sg_report_method;

/* These need a migration. */
SgReportPart sg_report_figures_compared;
SgReportPart sg_report_changes;
void sg_report_trees_compared(SgFlow *flow, const SgComparisonMaps *maps);
SgTopFindings *sg_top_findings_of_changes(SgFlow *flow, const SgMigration *migration);

/* The two rows of figures on page one. */
SgReportPart sg_report_cards;

/* "Site structure report" or "Migration report". */
const char *sg_report_kind(const SgReport *report);

SgColor sg_severity_color(const char *severity);

/* NAN for a figure that is null or absent. */
double sg_report_figure(const SgReport *report, const char *name);
double sg_headline_figure(const SgReport *report, const char *name);

/* The figure as `format` writes it, with a sign if it is not exact: "≥ 12", or "≈ 3.41". */
SgShortText sg_figure_text(const SgTable *figures, size_t row, const char *name,
                           SgShortText (*format)(double value));
