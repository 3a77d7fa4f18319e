/* Where the redirects from a URL lead. */
#pragma once

#include "graph/site.h"

typedef struct {
    uint32_t end;       /* As sg_url_landing gives it: SG_NONE in a loop. */
    uint32_t hops;      /* The step from a copy to its original does not count. */
    uint16_t temporary; /* The status of a hop that is not permanent, or 0. */
} SgRedirectChain;

/* `url` may be SG_NONE. */
SgRedirectChain sg_redirect_chain_from(const SgUrlRecord *urls, uint32_t url);

/* Whether they run in a loop or end at a URL that is known to be broken. */
bool sg_url_has_failed(const SgUrlRecord *urls, uint32_t url);
