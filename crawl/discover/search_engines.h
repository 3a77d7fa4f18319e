/* The search engines that the user has named. They are asked side by side, each at a polite pace.
 */
#pragma once

#include "crawl/observer.h"
#include "crawl/options.h"

typedef struct SgSearchEngines SgSearchEngines;

/* Borrows both. Fails if an engine is named wrongly, and contacts none. */
SgSearchEngines *sg_search_engines_new(const SgCrawlOptions *options,
                                       const SgCrawlObserver *observer, GError **error);
void sg_search_engines_free(SgSearchEngines *engines);

typedef struct {
    char *url; /* An identity. */
    /* It may lie at a private address: a private engine gives it, and its name says as much. */
    bool is_trusted;
    double score;
} SgSearchEngineResult;

/* The new SgSearchEngineResult for all `queries`, each URL once, in the order of reciprocal rank
 * fusion. An engine that fails gets a notice, and is not asked again. */
GPtrArray *sg_search_engines_ask(SgSearchEngines *engines, char **queries);
