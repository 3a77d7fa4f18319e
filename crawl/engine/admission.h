/* Which URLs get queued, and when. */
#pragma once

#include "crawl/engine/crawler.h"

/* Offers the links or the redirect of a URL that is done. */
void sg_admit_successors(SgCrawler *crawler, uint32_t url);

/* Offers a URL that the page `source` leads to. `source` is NULL if a sitemap or the user names it:
 * then its looks do not count against it. */
void sg_admit(SgCrawler *crawler, uint32_t url, const char *source, uint32_t depth);

/* Offers the target of that one among the builder's links. */
void sg_admit_link(SgCrawler *crawler, uint32_t link);

/* Offers a URL that a sitemap or the user names, with the flag that says so. */
void sg_admit_named(SgCrawler *crawler, uint32_t url, uint16_t flag, uint32_t depth);

float sg_url_priority(SgCrawler *crawler, uint32_t url);

/* Whether URLs that look like a trap may be queued, once no others are. */
bool sg_may_admit_put_off(const SgCrawler *crawler);

void sg_admit_to_queue(SgCrawler *crawler, uint32_t url);

/* Raises the urgency of a URL, whether or not it is queued yet. */
void sg_admit_urgently(SgCrawler *crawler, uint32_t url, SgUrgency urgency);

/* Whether a URL that has come out of a queue is to be fetched now. It may change the request. */
bool sg_admit_to_transfer(SgCrawler *crawler, uint32_t url, SgFetchRequest *request);

/* Queues some of what the trap guard made wait. False if there is nothing. */
bool sg_admit_put_off(SgCrawler *crawler);
