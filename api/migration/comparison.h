/* Two versions of a site, compared: what `diff`, `whatif` and the migration report show. */
#pragma once

#include "api/analysis/analysis.h"
#include "api/migration/apply_plan.h"
#include "api/migration/traffic_at_risk.h"
#include "restructure/diff/changes.h"

typedef struct {
    SgAnalysis *old;
    SgAnalysis *new;
    SgPairing *pairing;      /* Which old page is which new one. */
    SgChanges *changes;      /* The rows, their summary and the counts. */
    SgTable *steps;          /* What each step of the plan did; NULL without a plan. */
    SgAnalysis *owned;       /* `old` or `new` if the comparison made it, or NULL. */
    SgTrafficAtRisk traffic; /* Its `weights` are NULL if neither version has any. */
    SgDataJoin *own_data;    /* Both are NULL unless only the new version had the weights. */
    SgWeights *own_weights;
} SgComparison;

/* Borrows both analyses, and compares their whole sites, whatever their views. */
SgComparison *sg_comparison_new(SgAnalysis *old, SgAnalysis *new, GError **error);

/* The same with the store of an earlier crawl, which it opens with the options of `new`. Unless
 * `may_be_empty`, it is an error if their filter leaves no page of it. */
SgComparison *sg_compare_with_store(SgAnalysis *new, const char *old_store, bool may_be_empty,
                                    GError **error);

/* The same with the site that the plan in the file `plan_path` makes of `old`. */
SgComparison *sg_compare_with_plan(SgAnalysis *old, const char *plan_path, GError **error);
SgComparison *sg_compare_with_parsed_plan(SgAnalysis *old, const SgPlan *plan, GError **error);

/* The same with a planned site, which it borrows. */
SgComparison *sg_compare_with_planned_site(SgAnalysis *old, const SgPlannedSite *planned,
                                           GError **error);

void sg_comparison_free(SgComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgComparison, sg_comparison_free)

/* A new table with a row for each version: `version` ("before" or "after"), nodes, edges, orphans,
 * average_depth, greatest_depth, diameter, average_degree, average_path_length, density and
 * complete. */
SgTable *sg_comparison_figures(const SgComparison *comparison, GError **error);

/* The same table without the cost of pairing the pages. */
SgTable *sg_figures_before_and_after(SgAnalysis *old, SgAnalysis *new, GError **error);
