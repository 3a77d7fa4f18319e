/* The main loop: sends the queued URLs, records the responses, and offers their links. */
#pragma once

#include "crawl/engine/crawler.h"

bool sg_crawler_replay_journal(SgCrawler *crawler, GError **error);

/* Fetches until nothing is queued, a limit is reached or the crawl has to end. */
bool sg_crawler_drain(SgCrawler *crawler, GError **error);
