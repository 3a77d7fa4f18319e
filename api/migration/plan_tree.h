/* The site tree after a plan, for an editor. A page keeps its parent until the plan moves it to
 * another folder or takes that parent away, so each step changes only the branch that it names. */
#pragma once

#include "api/migration/apply_plan.h"

/* The arrays are by page of the planned site. */
typedef struct {
    SgAnalysis *old;
    const SgPlannedSite *planned;
    const SgSite *site; /* The planned one. */
    uint32_t page_count;
    uint32_t *origins;    /* The old page that it was, or SG_NONE for a new one. */
    uint32_t *parents;    /* SG_NONE at the top. */
    const char **folders; /* The URL, with its last slash, under which its children belong. */
    GStringChunk *texts;
} SgPlanTree;

/* Borrows both. */
SgPlanTree *sg_plan_tree_new(SgAnalysis *old, const SgPlannedSite *planned, GError **error);
void sg_plan_tree_free(SgPlanTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgPlanTree, sg_plan_tree_free)

/* Whether a page of the graph links to another. */
bool sg_plan_tree_has_link(const SgPlanTree *tree, uint32_t source, uint32_t target);

/* Whether `page` is `top` or lies under it. */
bool sg_plan_tree_is_within(const SgPlanTree *tree, uint32_t page, uint32_t top);

/* A new table with texts of its own, branches before single pages:
 *
 *   id, parent          a page's old URL, which later steps do not change; "top" for no parent
 *   url, title
 *   name                the title without the site's name
 *   change              "new", "moved" or null
 *   children            the pages and orphans directly under it
 *   pages, orphans      of its branch, with itself
 *   depth, old_depth
 *   weight              of the branch, if the weights are amounts such as clicks */
SgTable *sg_plan_tree_table(const SgPlanTree *tree, GError **error);
