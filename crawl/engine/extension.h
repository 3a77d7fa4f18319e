/* What the engine asks of the parts that change how it crawls: a query, a discovery, a browser, the
 * other workers of a job. Any function may be NULL. URLs are the site builder's numbers. */
#pragma once

#include "crawl/fetch/host.h"

typedef struct {
    const char *url;
    bool is_style;
    uint8_t hops; /* The redirects and imports that led to it. */
} SgWantedResource;

typedef struct {
    /* Whether a URL that a page has just offered is not this crawl's to fetch. */
    bool (*takes_url)(void *self, uint32_t url, const char *source);
    /* The same for a resource that is about to be requested. */
    bool (*takes_resource)(void *self, const SgWantedResource *wanted);
    /* Whether a URL that is about to be queued has to wait. The extension queues it later. */
    bool (*delays_url)(void *self, uint32_t url);
    /* Under SG_ORDER_BEST. */
    float (*priority)(void *self, uint32_t url);
    /* A chance to queue URLs, before the engine looks whether any are left. */
    void (*supply_urls)(void *self);
    /* May change the request. False to leave the URL unfetched. */
    bool (*before_request)(void *self, uint32_t url, SgFetchRequest *request);
    /* Whether it has so many responses in hand that no further request should start. */
    bool (*is_full)(void *self);
    /* A response that it has for a URL that is due, so that no request is needed; or NULL. */
    SgResponse *(*answers_request)(void *self, uint32_t url);
    /* Whether it takes over a response that is about to be recorded. It puts that, or another for
     * the same URL, into the intake later. */
    bool (*takes_response)(void *self, uint32_t url, SgResponse *response);
    /* May replace the response to one of the engine's single requests, which it waits for. */
    void (*completes_response)(void *self, SgResponse **response);
    /* For a response that has just been recorded: before its links are offered, and after. */
    bool (*on_response)(void *self, uint32_t url, SgResponse *response, GError **error);
    void (*after_links)(void *self, uint32_t url, const SgResponse *response);
    /* A start URL has redirected to another spelling of its host. */
    void (*on_site_moved)(void *self, const char *from, const char *to);
    /* Does what is due. Returns the microseconds until something is due again. */
    int64_t (*poll)(void *self);
    /* Why the crawl cannot go on, or NULL. */
    const char *(*failure)(void *self);
} SgExtensionType;

typedef struct {
    const SgExtensionType *type;
    void *self;
} SgExtension;

enum { SG_MOST_EXTENSIONS = 5 };

/* Runs the next statement for each extension of `crawler` that has the function `hook`. */
#define SG_FOR_EXTENSIONS(extension, crawler, hook)                                                \
    for (const SgExtension *(extension) = (crawler)->extensions; (extension)->type; (extension)++) \
        if ((extension)->type->hook)
