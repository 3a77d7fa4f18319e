/* The analysis of one site: a view of it, with columns and figures that are computed on first use.
 * Callers need only this header. */
#pragma once

#include "api/analysis/page_columns.h"
#include "api/analysis/page_sections.h"
#include "api/analysis/state.h"

/* Takes ownership of `site`, and borrows the strings and patterns of `options`. */
SgAnalysis *sg_analysis_new(SgSite *site, const SgAnalysisOptions *options, GError **error);
SgAnalysis *sg_analysis_open(const char *store, const SgAnalysisOptions *options, GError **error);
void sg_analysis_free(SgAnalysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgAnalysis, sg_analysis_free)

/* A new table of the NULL-terminated columns, with a row for each node of the graph: no orphans. */
SgTable *sg_analysis_nodes(SgAnalysis *analysis, const char *const *names, GError **error);

/* The matches on the pages that `include` and `exclude` keep. Otherwise as sg_matches_new. */
SgMatches *sg_analysis_match(const SgAnalysis *analysis, const SgPatterns *patterns,
                             const char *language, GError **error);

/* The orphans in the view. */
uint32_t sg_analysis_orphan_count(const SgAnalysis *analysis);

/* Adds a row to `table` (which starts with no columns): `name`, the figures, and completeness. */
bool sg_analysis_add_summary(SgAnalysis *analysis, const char *name, SgTable *table,
                             GError **error);

/* Fills `map`, which borrows from the analysis and from the new table that is returned. */
SgTable *sg_analysis_map(SgAnalysis *analysis, SgMap *map, GError **error);
