/* The section of each page of an analysis. */
#pragma once

#include "api/analysis/state.h"

/* For each URL of the site, the name of its section. Equal names have the same pointer. It is NULL
 * for a URL that is no page, unless the view has it.
 *
 * Sections are those of the whole site, with all its links. If the option `only` keeps pages of a
 * single automatic section, that section is subdivided. */
const char *const *sg_analysis_sections(SgAnalysis *analysis, GError **error);

/* A new list of the user's sections that no URL fell into; empty until sections are computed. */
char **sg_unused_sections(const SgAnalysis *analysis);

/* The host of each row, or for any other `grouping` its section, in a new array. */
const char **sg_group_names(SgAnalysis *analysis, SgGrouping grouping, GError **error);

/* The row of each row's parent in the site tree: see metrics/site_tree.h. The analysis owns it. */
const uint32_t *sg_analysis_parents(SgAnalysis *analysis, GError **error);
