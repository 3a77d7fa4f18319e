/* A focused crawl across sites: seeds from search engines, and crossing to other hosts. */
#pragma once

#include "crawl/focus/focused_crawl.h"

typedef struct SgDiscovery SgDiscovery;

/* Borrows `focus`, which has a query, and `crawler`. */
SgDiscovery *sg_discovery_new(SgCrawler *crawler, SgFocus *focus, GError **error);
void sg_discovery_free(SgDiscovery *discovery);

/* Extends the crawler, after the focus has. */
void sg_discovery_attach(SgDiscovery *discovery);

/* Asks the search engines, once the user's seeds are queued. */
void sg_discovery_seed(SgDiscovery *discovery);

/* Expands the query with terms of the relevant pages, and asks the engines again. */
void sg_discovery_refine(SgDiscovery *discovery);

/* Makes the hosts that were not entered external. Returns how many the budget kept it from. */
uint32_t sg_discovery_finish(SgDiscovery *discovery);
