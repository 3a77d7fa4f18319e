/* Applies a plan to a copy of a site. An error names the plan's file and line, which
 * sg_error_location gives too. */
#pragma once

#include "api/migration/plan/run.h"

/* The planned site. `steps`, unless NULL, receives a new table of line, step and effect. */
SgSite *sg_plan_apply(const SgPlan *plan, SgAnalysis *analysis, SgTable **steps, GError **error);

/* Takes each step on the editor of `run`, and returns that table. */
SgTable *sg_plan_run_steps(SgPlanRun *run, const SgPlan *plan, GError **error);

/* What a plan makes of a site, for an editor that shows it after each step. */
typedef struct {
    SgAnalysis *analysis; /* Of the planned site, with the options of the old one. */
    SgTable *steps;       /* line, step and effect. */
    SgTable *menu;        /* url and label of each entry of the main menu, in order. */
    uint32_t *successors; /* For each old page: the planned page that it became, or SG_NONE. */
} SgPlannedSite;

/* `old` keeps what it has computed, so a second call is quicker. */
SgPlannedSite *sg_planned_site_new(const SgPlan *plan, SgAnalysis *old, GError **error);
void sg_planned_site_free(SgPlannedSite *planned);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgPlannedSite, sg_planned_site_free)
