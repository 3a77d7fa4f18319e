/* Queries the search engines that the user has named: in parallel, and each at a limited rate. */
#pragma once

#include "crawl/observer.h"
#include "crawl/options.h"

typedef struct SgSearchEngines SgSearchEngines;

/* Borrows both. Fails if an engine's address is invalid. Sends no request. */
SgSearchEngines *sg_search_engines_new(const SgCrawlOptions *options,
                                       const SgCrawlObserver *observer, GError **error);
void sg_search_engines_free(SgSearchEngines *engines);

typedef struct {
    char *url; /* Normalised by sg_url_identity. */
    /* It may be at a private address: a private engine returned a URL on its own host. */
    bool is_trusted;
    double score;
} SgSearchEngineResult;

/* The new SgSearchEngineResult for all `queries`, each URL once, in the order of reciprocal rank
 * fusion. An engine that fails gets a notice, and is not asked again. */
GPtrArray *sg_search_engines_ask(SgSearchEngines *engines, char **queries);

typedef struct {
    const char *url;
    bool is_private; /* It is at a private address. */
} SgLinkedPage;

/* The same for the pages that link to `pages`: one page of results for each "link:URL". An engine
 * is told of a private page only if that is on its own host. */
GPtrArray *sg_search_engines_ask_for_backlinks(SgSearchEngines *engines, const SgLinkedPage *pages,
                                               size_t count);
