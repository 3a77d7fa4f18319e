/* In a discovery, each site's own search goes first: its form, its results, and their next page. */
#pragma once

#include "crawl/discover/host_budget.h"
#include "crawl/engine/crawler.h"

typedef struct {
    SgCrawler *crawler;
    SgHostBudget *hosts;
    GHashTable *queries; /* The SgSiteQuery of each URL that stands for one, by number. */
    GPtrArray *forms;    /* Holds on to those. */
} SgSiteSearch;

void sg_site_search_init(SgSiteSearch *search, SgCrawler *crawler, SgHostBudget *hosts);
void sg_site_search_clear(SgSiteSearch *search);

/* Sends the form of a page, if it is the site's first, and follows a page of results. */
void sg_site_search_on_response(SgSiteSearch *search, uint32_t url, const SgResponse *response);

/* Says how to ask for `url`, if it stands for a form. */
void sg_site_search_prepare(const SgSiteSearch *search, uint32_t url,
                            SgFetchRequest *fetch_request);

/* Names the sites whose form was not sent because it uses POST. */
void sg_site_search_finish(const SgSiteSearch *search);
