/* Applies a plan to a copy of a site. */
#pragma once

#include "api/analysis/analysis.h"
#include "restructure/plan/plan.h"

/* The planned site. `steps`, unless NULL, receives a new table of line, step and effect. An error
 * names the plan's file and line. */
SgSite *sg_plan_apply(const SgPlan *plan, SgAnalysis *analysis, SgTable **steps, GError **error);
