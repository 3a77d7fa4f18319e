/* Checks a built site against its plan, step by step: `sitegraph diff --plan`. */
#pragma once

#include "api/migration/comparison.h"

typedef struct {
    /* A row for each step: line, step, status, detail, planned, done and differences. The status is
     * "done", "missing", "done differently" or "not crawled". */
    SgTable *steps;
    size_t open_count; /* Of the steps that are not known to be done. */
    char **notes;      /* What the user should be told besides. */
} SgPlanCheck;

/* The plan is one for the old version of `comparison`, and the new version is what was built. The
 * view's filter limits the pages that are checked. Fails if the plan does not apply. */
SgPlanCheck *sg_plan_check_new(const SgComparison *comparison, const SgPlan *plan, GError **error);
SgPlanCheck *sg_check_plan_file(const SgComparison *comparison, const char *path, GError **error);
void sg_plan_check_free(SgPlanCheck *check);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgPlanCheck, sg_plan_check_free)

/* The NULL-ended columns that are shown by default. */
extern const char *const sg_plan_check_columns[];
