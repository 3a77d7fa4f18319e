/* A site that is not itself from the start: the crawl has found one page, which stands in for all.
 */
#pragma once

#include "crawl/engine/crawler.h"

/* For a crawl that has followed every link. Fails if it has found only a placeholder. */
bool sg_placeholder_check_start(SgCrawler *crawler, GError **error);

/* For a crawl that has passed that check and found all it can. Why its only page may stand in for
 * the site all the same, whatever its wording, as a new string; or NULL. */
char *sg_placeholder_doubt(SgCrawler *crawler);
