/* The browser as a transport: it takes a page as it was served, and yields it as its scripts make
 * it (crawl/render/result.h). It starts with the first request, and has no network of its own. */
#pragma once

#include "crawl/fetch/fetcher.h"

typedef struct {
    const char *program;
    const SgCrawlOptions *crawl;
    const SgScope *scope;
    SgFetcher *fetcher; /* It sends the requests of scripts, and is woken when there is work. */
    /* Hears "URL: cause" for a request of a page that a rule has kept back. */
    void (*on_refusal)(void *data, const char *refusal);
    void *data;
} SgBrowserOptions;

/* Borrows what `options` points to, and the `document` of each request until its response. Free it
 * before the fetcher, which must not work after that. Its `work` never waits. If the browser
 * cannot be started, the outcome of each response is SG_FAILED. */
SgTransport sg_browser_transport(const SgBrowserOptions *options);
