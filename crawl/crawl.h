/* A crawl, from its sources to a site. */
#pragma once

#include "crawl/observer.h"
#include "crawl/options.h"

/* The site reads its page sources from the journal, and keeps it locked. Once a finished crawl is
 * safely stored, the caller removes the journal. */
SgSite *sg_crawl(const SgCrawlOptions *options, const char *journal_path,
                 const SgCrawlObserver *observer, SgCrawlEnd *end, GError **error);
