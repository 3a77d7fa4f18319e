/* The redirects that would keep the old URLs of a site working. */
#pragma once

#include "restructure/redirects/rule_scope.h"

typedef struct {
    char *from;         /* A path of the old version. */
    char *from_url;     /* The same in full. */
    uint32_t to;        /* A URL of the new version; SG_NONE if nothing suits. */
    double confidence;  /* From 0 to 1. */
    const char *reason; /* Static. */
    SgRuleScope scope;
} SgRedirect;

/* A new array of SgRedirect, in order of `from`. None starts at a live URL or ends at a redirect,
 * so they make no chain and no loop. */
GArray *sg_propose_redirects(const SgPairing *pairing);
