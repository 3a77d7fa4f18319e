/* Which requests of a page's scripts may leave. What robots.txt, the rate and the guard against
 * private addresses say is the fetcher's to apply, as for any request. */
#pragma once

#include "crawl/rules/scope.h"

typedef struct {
    const char *url;  /* Resolved. */
    const char *type; /* A ResourceType of the DevTools Protocol, such as "Script". */
    const char *method;
    const char *body; /* Empty if it has none. */
    bool is_prefetch;
    bool is_event_stream; /* It would never end. */
} SgBrowserRequest;

typedef enum {
    SG_REQUEST_ALLOWED,
    SG_REQUEST_NEEDLESS, /* Analytics, or a kind that adds no text and no link. */
    SG_REQUEST_SUBMITS,
    SG_REQUEST_ACTS, /* Its URL is that of an action link. */
    SG_REQUEST_EXCLUDED,
    SG_REQUEST_THIRD_PARTY,
} SgRequestRuling;

/* Whether it is for a script or a style sheet. */
bool sg_request_is_for_code(const char *type);

/* Whether `url` is on the hosts of the site that the page at `page_url` belongs to. */
bool sg_is_first_party(const SgCrawlOptions *options, const SgScope *scope, const char *url,
                       const char *page_url);

SgRequestRuling sg_request_ruling(const SgCrawlOptions *options, const SgScope *scope,
                                  const SgBrowserRequest *request, const char *page_url);

/* Why it was not sent. NULL for those that no page needs. */
const char *sg_request_ruling_text(SgRequestRuling ruling);
