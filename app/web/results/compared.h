/* What a site is compared with: the site that one of its plans makes, or an earlier crawl. A
 * request names it in the field `plan` or `old`. */
#pragma once

#include "api/migration/comparison.h"
#include "api/migration/plan_tree.h"
#include "app/web/request.h"

typedef struct {
    char *inputs;             /* Tells whether another request asks for the same. */
    SgPlannedSite *planned;   /* NULL for an earlier crawl. */
    SgPlanTree *tree;         /* Likewise. */
    SgComparison *comparison; /* NULL until sg_compared_comparison asks for it. */
} SgCompared;

/* Adds to `fields` all that a comparison depends on, so that they change when its files do: the
 * text of the plan, or the path and version of the earlier crawl; and those of `decisions`, the
 * file of the redirects that the user has settled. */
bool sg_compared_add_inputs(const char *root, const SgWebRequest *request, json_t *fields,
                            GError **error);

/* The new path of that file, which need not exist. */
char *sg_decisions_path(const char *root, const SgWebRequest *request, GError **error);

/* Replaces `*compared`, unless it is already what a request with those inputs asks for. */
bool sg_compared_update(SgCompared **compared, SgAnalysis *analysis, const SgWebRequest *request,
                        GError **error);

/* It is kept for the next call. */
const SgComparison *sg_compared_comparison(SgCompared *compared, SgAnalysis *analysis,
                                           GError **error);

void sg_compared_free(SgCompared *compared);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgCompared, sg_compared_free)
