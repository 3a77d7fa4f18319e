/* Requests that the engine waits for, while nothing else is being fetched. */
#pragma once

#include "crawl/engine/crawler.h"

/* Lets transfers and extensions work for a moment. False if the crawl has to end. */
bool sg_crawler_keep_waiting(SgCrawler *crawler);

/* Whether the host can be sent requests, which this waits for. False if the crawl has to end. */
bool sg_crawler_wait_until_open(SgCrawler *crawler, SgHost *host);

/* The caller frees it. NULL if the crawl has to end. */
SgRequest *sg_crawler_fetch_now(SgCrawler *crawler, const char *url, SgPurpose purpose);

/* The same for the HTML page where the redirects from `url` end, with its body decompressed; NULL
 * if there is none. Unless it is NULL, `*has_moved` tells whether a redirect was permanent. */
SgResponse *sg_crawler_fetch_page(SgCrawler *crawler, const char *url, bool *has_moved);

/* The lasting words of an answer that has not been through the intake, as a new set; NULL if it
 * has no body. This decompresses the body. */
SgHashSet *sg_crawler_words_of(const SgCrawler *crawler, SgHtmlParser *parser,
                               SgResponse *response);
