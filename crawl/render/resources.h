/* Answers the browser's requests for scripts, styles and data: through the fetcher, so that every
 * rule of the crawl holds for them, and from a cache, so that each is fetched once. */
#pragma once

#include "crawl/fetch/fetcher.h"

#include <jansson.h>

/* What the requests of one page share. It is a counted reference (GRcBox), as they may outlast it.
 */
typedef struct {
    char *url;
    bool is_trusted; /* It came from a private address. */
    char **cookies;  /* Its jar, as lines of a cookie file; or NULL. */
    unsigned requests;
    unsigned unanswered;
    char *failure; /* "URL: cause" of a request to its own site that failed; or NULL. */
    char *refusal; /* The same for one that a rule kept back. */

    /* NULL once the page is done. `method` and `params` are a command of the Fetch domain. */
    void (*answer)(void *data, const char *method, const char *params);
    void *data;
} SgPageLoad;

SgPageLoad *sg_page_load_new(const SgResponse *document);
void sg_page_load_unref(SgPageLoad *load);

typedef struct SgResources SgResources;

/* Borrows its arguments. The fetcher must not work once this is freed. */
SgResources *sg_resources_new(const SgCrawlOptions *options, const SgScope *scope,
                              SgFetcher *fetcher);
void sg_resources_free(SgResources *resources);

/* `paused` are the parameters of a Fetch.requestPaused. The answer may come at once. */
void sg_resources_request(SgResources *resources, SgPageLoad *load, const json_t *paused);

/* Sends the requests that have waited for the robots.txt of their host. */
void sg_resources_work(SgResources *resources);

/* The parameters of Fetch.fulfillRequest but for the request's id, as a new string.
 * `added_headers` are lines like those of the response. */
char *sg_fulfilment_of(const SgResponse *response, const GString *body, const char *added_headers);

/* Answers the request `id` with that, or fails it if `fulfilment` is NULL. */
void sg_page_load_answer(const SgPageLoad *load, const char *id, const char *fulfilment);
