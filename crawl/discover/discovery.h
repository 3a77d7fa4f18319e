/* A focused crawl across sites: it takes seeds from search engines, and follows links to new
 * hosts. */
#pragma once

#include "crawl/focus/focused_crawl.h"

typedef struct SgDiscovery SgDiscovery;

/* Borrows `focus`, which has a query, and `crawler`. */
SgDiscovery *sg_discovery_new(SgCrawler *crawler, SgFocus *focus, GError **error);
void sg_discovery_free(SgDiscovery *discovery);

/* Adds it to the crawler as an extension. Call sg_focus_attach first. */
void sg_discovery_attach(SgDiscovery *discovery);

/* Asks the search engines, once the user's seeds are queued. */
void sg_discovery_seed(SgDiscovery *discovery);

/* Expands the query with terms of the relevant pages, and asks the engines for it and for the
 * pages that link to the best results. */
void sg_discovery_refine(SgDiscovery *discovery);

/* Marks the URLs of hosts that were not admitted as external. Returns how many candidate hosts the
 * limit excluded. */
uint32_t sg_discovery_finish(SgDiscovery *discovery);
