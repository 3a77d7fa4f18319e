/* Transfers on libcurl's multi interface. One transfer is one request: it follows no redirect. */
#pragma once

#include "crawl/fetch/guard.h"
#include "crawl/fetch/transport.h"

typedef struct SgHttp SgHttp;

/* Borrows `options`. `secrets` go to the origin of `home`, which may be NULL, and nowhere else.
 * Each request has a cookie jar of its own, but for those that share the user's cookies, and those
 * of a discovery, whose search forms need their sessions. */
SgHttp *sg_http_new(const SgCrawlOptions *options, const SgSecrets *secrets, const char *home,
                    GError **error);
void sg_http_free(SgHttp *http);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgHttp, sg_http_free)

/* What decides which of its requests may go to private addresses. It owns that. */
SgGuard *sg_http_guard(SgHttp *http);

void sg_http_start(SgHttp *http, const SgTransferRequest *request);

/* Moves the transfers on, waiting at most `microseconds` for one of them or for a wake-up. */
void sg_http_work(SgHttp *http, int64_t microseconds);

/* False if no transfer has ended. */
bool sg_http_take(SgHttp *http, SgTransferResult *result);

/* Takes over `http`. */
SgTransport sg_http_transport(SgHttp *http);
