/* A crawl into a store, with the journal and the partial store that it keeps beside it. */
#pragma once

#include "crawl/crawl.h"

/* The site of a finished crawl, for the caller to store at `store`. If the crawl is interrupted or
 * the site goes down, it writes NAME.partial.h5, keeps its journal, and fails with advice on
 * resuming. */
SgSite *sg_crawl_for_store(const SgCrawlOptions *options, const char *store,
                           const SgCrawlObserver *observer, GError **error);

/* The same in two steps, for a caller that gives advice of its own. The first also returns the site
 * of an unfinished crawl. The second fails, with just the cause, unless the crawl has finished. */
SgSite *sg_crawl_or_save_partial(const SgCrawlOptions *options, const char *store,
                                 const SgCrawlObserver *observer, SgCrawlEnd *end, GError **error);
bool sg_crawl_check_end(const SgSite *site, SgCrawlEnd end, GError **error);

/* NAME.partial.h5 for the store NAME.h5, as a new string. */
char *sg_partial_store_path(const char *store);

/* Removes the journal and any partial store. Call it once `store` is committed, and before the site
 * is freed, since that releases the journal's lock to other crawls. */
void sg_crawl_clean_up(const char *store);

/* Writes the site of a finished crawl to `store`, and then calls sg_crawl_clean_up. */
bool sg_crawl_save(SgSite *site, const char *store, unsigned threads, GError **error);
