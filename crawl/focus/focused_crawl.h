/* A crawl with a query: it judges each page, and learns which links to follow first. */
#pragma once

#include "crawl/engine/crawler.h"
#include "crawl/focus/link_scorer.h"

typedef struct {
    SgCrawler *crawler;
    SgFocusQuery *query; /* NULL for a crawl without one, and then `link_scorer` is too. */
    SgLinkScorer *link_scorer;
} SgFocus;

/* Fails on a malformed query, or on options that need one. */
bool sg_focus_init(SgFocus *focus, const SgCrawlOptions *options, GError **error);
void sg_focus_clear(SgFocus *focus);

/* Adds it to the crawler as an extension. The crawler must have its recorder. */
void sg_focus_attach(SgFocus *focus, SgCrawler *crawler);

/* Adds the link evidence to each page's `reason`, and applies the `keep` option. */
void sg_focus_finish(SgFocus *focus);
