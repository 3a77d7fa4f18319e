/* The proposal for a site's structure: its steps as a table, and as the text of a plan. */
#pragma once

#include "api/analysis/analysis.h"
#include "base/option.h"

/* Zero is the default. */
typedef struct {
    bool keep_urls; /* No page moves or is merged. */
} SgProposeOptions;

extern const SgOptionGroup sg_propose_group;

/* A new table of title, text, why, gain and optional: see restructure/propose/propose.h. The
 * analysis must have the default view. It fails on a site without text or without a start page. */
SgTable *sg_proposal_table(SgAnalysis *analysis, const SgProposeOptions *options, GError **error);

/* A new string: the plan of those steps, with the title, reason and gain of each as comments. */
char *sg_proposal_text(const SgTable *steps, const char *site_name);

/* All that the command shows. No other thread may use the analysis while it is made. */
typedef struct {
    SgTable *steps;
    char *plan;
    /* As sg_figures_before_and_after, and also `deep_pages` (indexable content pages beyond three
     * clicks) and `changed_urls`. */
    SgTable *figures;
} SgProposedPlan;

SgProposedPlan *sg_proposed_plan_new(SgAnalysis *analysis, const SgProposeOptions *options,
                                     GError **error);
void sg_proposed_plan_free(SgProposedPlan *proposed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgProposedPlan, sg_proposed_plan_free)
