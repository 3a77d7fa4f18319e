/* A site that stops being itself during the crawl: every address gives a maintenance page, an
 * error or a redirect. Such answers may be right for their URLs, so after a run of them, pages that
 * were good are requested again. crawl/fetch/host.c does the like for a server that does not
 * answer. */
#pragma once

#include "crawl/engine/crawler.h"

/* For a response that has just been recorded. */
void sg_outage_note(SgCrawler *crawler, uint32_t url, const SgResponse *response);

/* Has the host of `url` checked at the next chance. */
void sg_outage_suspect(SgCrawler *crawler, const char *url);

/* For when nothing is being fetched. A host that is not itself gets its `refusal`. */
void sg_outage_check(SgCrawler *crawler, bool is_last_chance);
