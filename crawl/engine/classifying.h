/* The engine's side of telling pages from copies, tools and soft 404s. */
#pragma once

#include "crawl/engine/crawler.h"

void sg_classify_begin(SgCrawler *crawler);

/* Takes over the response if its URL is yet to be judged. */
bool sg_classify_withhold(SgCrawler *crawler, uint32_t url, SgResponse **response);

/* Does what the classifier has asked for. */
void sg_classify_take_steps(SgCrawler *crawler);

/* For when nothing more can be fetched. Returns whether that may have changed. */
bool sg_classify_advance(SgCrawler *crawler);

void sg_classify_finish(SgCrawler *crawler);
