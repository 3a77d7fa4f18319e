/* Two versions of a site, compared: what `diff`, `whatif` and the migration report show. */
#pragma once

#include "api/analysis/analysis.h"
#include "restructure/diff/changes.h"

typedef struct {
    SgAnalysis *old;
    SgAnalysis *new;
    SgPairing
        *pairing; /* pairing->new->partners gives the old page of each new one, by URL number. */
    SgChanges *changes; /* The rows, their summary and the counts. */
} SgComparison;

/* Borrows both analyses, and compares their whole sites, whatever their views. `is_planned` says
 * that `new` is what a plan made of `old`. */
SgComparison *sg_comparison_new(SgAnalysis *old, SgAnalysis *new, bool is_planned, GError **error);
void sg_comparison_free(SgComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgComparison, sg_comparison_free)

/* A new table with a row for each version: `version` ("before" or "after"), nodes, edges, orphans,
 * average_depth, greatest_depth, diameter, average_degree, average_path_length, density and
 * complete. */
SgTable *sg_comparison_figures(const SgComparison *comparison, GError **error);

/* The number of pages of one version of which the other's crawl can say nothing. */
uint32_t sg_count_unknown(const SgVersion *version);
