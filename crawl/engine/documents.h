/* The place of documents and feeds in a crawl. */
#pragma once

#include "crawl/engine/crawler.h"

/* They are files, but for these, which become pages: the start of a site's crawl, and any feed in a
 * discovery. Call it before the response is recorded. */
void sg_make_page_if_needed(SgCrawler *crawler, uint32_t url, SgResponse *response);

/* Offers the entries of a feed that is no page, and the feeds that a page announces. */
void sg_admit_feed_links(SgCrawler *crawler, uint32_t url, const SgResponse *response);
