/* The redirects that would keep the old URLs of a site working. */
#pragma once

#include "restructure/redirects/rule_scope.h"

typedef enum {
    SG_REDIRECT_DOUBTFUL, /* A guess, or a URL without a match: no rule is in force. */
    SG_REDIRECT_SETTLED,  /* The user decided. */
    SG_REDIRECT_SURE,
} SgRedirectState;

typedef struct {
    char *from;     /* A path of the old version. */
    char *from_url; /* The same in full. */

    /* On the new site's own host this is a path, so that rules made from a staging site do not send
     * visitors there. NULL if nothing suits; a settled URL without one is gone. */
    char *target;
    char *target_url; /* The same in full. */

    double confidence;  /* From 0 to 1. */
    const char *reason; /* Static. */
    SgRedirectState state;
    SgRuleScope scope;
} SgRedirect;

/* A new array of SgRedirect, in order of `from`. None starts at a live URL or ends at a redirect,
 * so they make no chain and no loop. Those below `min_confidence` are doubtful. */
GArray *sg_propose_redirects(const SgPairing *pairing, const SgRuleScopes *scopes,
                             double min_confidence);

/* Keeps those whose old URL or target `filter` keeps. */
void sg_filter_redirects(GArray *redirects, const SgUrlFilter *filter);

void sg_sort_redirects(GArray *redirects);

/* The redirect that starts at the path `from`, in a sorted array; or NULL. */
SgRedirect *sg_find_redirect(const GArray *redirects, const char *from);

/* How a rule names a URL of the new version: see SgRedirect.target. */
const char *sg_redirect_target(const SgVersion *new, uint32_t url);
