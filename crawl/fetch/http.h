/* Transfers on libcurl's multi interface. One transfer is one request: it follows no redirect. */
#pragma once

#include "crawl/fetch/guard.h"
#include "crawl/response.h"

#define SG_AGENT_NAME "sitegraph"

typedef struct SgHttp SgHttp;

typedef enum {
    SG_WANT_PAGE,   /* The body, if it is HTML. */
    SG_WANT_FILE,   /* The body, whatever it is. */
    SG_WANT_HEAD,   /* The status, by a HEAD request. */
    SG_WANT_STATUS, /* The same, by a GET that is broken off. */
} SgWant;

/* Borrows `options`. `secrets` go to the origin of `home`, which may be NULL, and nowhere else.
 * Each request has a cookie jar of its own, but for those that share the user's cookies, and those
 * of a discovery, whose search forms need their sessions. */
SgHttp *sg_http_new(const SgCrawlOptions *options, const SgSecrets *secrets, const char *home,
                    GError **error);
void sg_http_free(SgHttp *http);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgHttp, sg_http_free)

/* What decides which of its requests may go to private addresses. It owns that. */
SgGuard *sg_http_guard(SgHttp *http);

typedef struct {
    const char *url;
    SgWant want;
    size_t limit;
    const char *header; /* A line for this request alone, or NULL. */
    void *owner;        /* Comes back with the response. */
    const char *form;   /* Encoded fields to POST, or NULL. */
    bool is_trusted;    /* As for sg_guard_applies. */
    char **cookies;     /* The lines of a cookie file to begin with, or NULL. */
    bool is_internal;   /* It goes to the site, and so may carry the start URL's tokens. */
} SgHttpRequest;

void sg_http_start(SgHttp *http, const SgHttpRequest *request);

/* Moves the transfers on, waiting at most `microseconds` for one of them or for a wake-up. */
void sg_http_work(SgHttp *http, int64_t microseconds);

/* Ends the wait. Safe on any thread. */
void sg_http_wake(SgHttp *http);

typedef struct {
    SgResponse *response;
    void *owner;
    char **cookies;      /* A new list of those that its jar now holds; NULL for none. */
    int64_t retry_after; /* Seconds that the server asked for, or 0. */
    bool timed_out;
    bool unreachable; /* No such host, or nothing listens there. */
} SgTransferResult;

/* False if no transfer has ended. */
bool sg_http_take(SgHttp *http, SgTransferResult *result);
