/* The language versions that pages and sitemaps name by hreflang. They are crawled, but nothing
 * links to them by that. */
#pragma once

#include "crawl/engine/crawler.h"
#include "crawl/rules/sitemap.h"

void sg_alternates_add_page(SgCrawler *crawler, uint32_t url, const SgPage *page);

/* Also keeps them for the site, which has no copy of its sitemaps. */
void sg_alternates_add_sitemap(SgCrawler *crawler, const SgSitemap *sitemap, const char *base);

/* Offers those that were added since the last call. False if there were none. */
bool sg_seed_from_alternates(SgCrawler *crawler);
