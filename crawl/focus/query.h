/* The query of a focused crawl, expanded with its synonyms and places. Threads may share it. */
#pragma once

#include "crawl/options.h"
#include "page/words/languages.h"
#include "search/pattern/patterns.h"

typedef struct {
    const SgCrawlOptions *options;
    SgPatterns *patterns;
    SgPatterns *places; /* Any one of them; or NULL. */
    SgLanguages *languages;
    /* The query for search forms and engines, which have no operators: plain words for each of its
     * first few alternatives. A regular expression gives none. */
    GStrv plain_queries;
} SgFocusQuery;

/* Borrows `options`, which have a query. Fails if that is malformed. */
SgFocusQuery *sg_focus_query_new(const SgCrawlOptions *options, GError **error);
void sg_focus_query_free(SgFocusQuery *query);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgFocusQuery, sg_focus_query_free)
