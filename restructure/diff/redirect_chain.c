#include "restructure/diff/redirect_chain.h"

enum { MOVED_PERMANENTLY = 301, PERMANENT_REDIRECT = 308 };

SgRedirectChain sg_redirect_chain_from(const SgUrlRecord *urls, uint32_t url) {
    SgRedirectChain route = {.end = sg_url_landing(urls, url)};
    for (; route.end != SG_NONE && url != route.end && urls[url].kind != SG_URL_COPY;
         url = urls[url].redirect) {
        route.hops++;
        if (urls[url].status != MOVED_PERMANENTLY && urls[url].status != PERMANENT_REDIRECT)
            route.temporary = urls[url].status;
    }
    return route;
}

bool sg_url_has_failed(const SgUrlRecord *urls, uint32_t url) {
    uint32_t end = sg_url_landing(urls, url);
    return end == SG_NONE || (urls[end].kind == SG_URL_BROKEN && !sg_url_is_unsettled(&urls[end]));
}
