/* Keeps what public sites say from steering requests to private addresses. */
#pragma once

#include "crawl/options.h"

typedef struct SgGuard SgGuard;

/* Borrows `options`. A crawl is guarded once one of its named sites turns out to be public; a
 * discovery is from the start. */
SgGuard *sg_guard_new(const SgCrawlOptions *options);
void sg_guard_free(SgGuard *guard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgGuard, sg_guard_free)

/* The user has named the origin of `url`, so it may be private. So may a host of --resolve. */
void sg_guard_name(SgGuard *guard, const char *url);

/* Whether a request may go to a public address only. It `is_trusted` if a page from a private
 * address leads to it. */
bool sg_guard_applies(const SgGuard *guard, const char *url, bool is_trusted);

/* `url` has answered from `address`. A named site that was public must stay so. */
void sg_guard_note(SgGuard *guard, const char *url, const char *address);

/* Whether the request may go through a proxy, which hides the site's address. */
bool sg_guard_is_proxied(const SgGuard *guard, const char *url);

/* For a proxied request: the address that the host of `url` has here, which is a private one if it
 * has any such. Empty if it has none. The guard owns it. */
const char *sg_guard_look_up(SgGuard *guard, const char *url);
