/* From the options of an analysis to its view: --nodes, --links, --include and --exclude,
 * --only, --around and --group, applied in that order. */
#pragma once

#include "api/analysis/analysis.h"

/* Both NULL-ended. */
extern const char *const sg_link_choice_names[];
extern const char *const sg_grouping_names[];

/* Sets the view of a new analysis. */
bool sg_choose_view(SgAnalysis *analysis, GError **error);

/* The options --include and --exclude as they were typed, in a new string; NULL without them. */
char *sg_describe_filter(const SgAnalysisOptions *options);

/* For each link of the site, whether the view ignores it; NULL if it ignores none. */
const bool *sg_links_left_out(const SgAnalysis *analysis);

/* The node of the view for a URL as a user types it, or SG_NONE with an error that says why. */
uint32_t sg_find_node(const SgView *view, const char *typed, GError **error);

/* The host of each row, or for any other `grouping` its section, in a new array. */
const char **sg_group_names(SgAnalysis *analysis, SgGrouping grouping, GError **error);

/* A new array for sg_analysis_sections. Sections are those of the whole site with all its links,
 * unless --only keeps pages of just one: then that one is divided in turn, if it is not the user's.
 */
const char **sg_choose_sections(SgAnalysis *analysis, GError **error);

/* A new list of the user's sections that no URL fell into; empty until the sections are made. */
char **sg_unused_sections(const SgAnalysis *analysis);
