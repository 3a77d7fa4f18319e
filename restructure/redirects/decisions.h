/* What a user has decided about old URLs, and its effect on the proposed redirects. */
#pragma once

#include "restructure/redirects/redirects.h"

typedef enum { SG_DECISION_ACCEPT, SG_DECISION_REDIRECT, SG_DECISION_GONE } SgDecisionKind;

extern const char *const sg_decision_names[]; /* NULL-ended. */

typedef struct {
    char *old_url; /* As typed: a URL or a path. */
    SgDecisionKind kind;
    char *target; /* Likewise. NULL if it is gone, or if whatever is proposed is accepted. */
    size_t line;
} SgDecision;

/* A new string: the path in `old` of a typed address. NULL if the text is none. */
char *sg_decided_path(const SgVersion *old, const char *typed);

/* Fails if the old URL is live on the new site, or the target is not. `target` receives a new
 * string like SgRedirect.target, with the new site's redirects followed; or NULL. */
bool sg_check_decision(const SgPairing *pairing, const SgDecision *decision, char **target,
                       GError **error);

/* Settles the `redirects` that the `decisions` name, and adds those for URLs that the old crawl did
 * not know. The last decision on a URL counts. One that cannot be followed is left out, with a note
 * that names `file` and its line. */
void sg_apply_decisions(const SgPairing *pairing, const SgRuleScopes *scopes,
                        const GArray *decisions, const char *file, GArray *redirects,
                        char ***notes);
