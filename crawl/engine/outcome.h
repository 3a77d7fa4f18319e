/* What the crawl came to: why a start URL failed, and why each URL was not fetched. */
#pragma once

#include "crawl/engine/crawler.h"

/* Warns of start URLs that have led to no page. Fails if none has. */
bool sg_outcome_check_starts(SgCrawler *crawler, GError **error);

/* Gives each unfetched URL its reason. Returns what cut the crawl short as a new string, or NULL.
 * `hosts_left` are those that a discovery's budget kept it from. */
char *sg_outcome_explain_urls(SgCrawler *crawler, SgCrawlEnd end, uint32_t hosts_left);
