/* Uses each site's own search first: submits its form, then follows the results and their next
 * pages. */
#pragma once

#include "crawl/discover/host_budget.h"
#include "crawl/engine/crawler.h"

typedef struct {
    SgCrawler *crawler;
    SgHostBudget *budget;
    GHashTable *queries; /* By URL number: the SgSiteQuery that the URL represents. */
    GPtrArray *verdicts; /* The lists of SgFormVerdict that own those queries. */
    /* By a form's host and key: the notice of why it is skipped, or NULL once it is sent. */
    GHashTable *forms;
} SgSiteSearch;

void sg_site_search_init(SgSiteSearch *search, SgCrawler *crawler, SgHostBudget *budget);
void sg_site_search_clear(SgSiteSearch *search);

/* Sends the search forms of a page that are new to its site, and follows a page of results. */
void sg_site_search_on_response(SgSiteSearch *search, uint32_t url, const SgResponse *response);

/* If `url` represents a form submission, sets the real address and the POST body. */
void sg_site_search_prepare(const SgSiteSearch *search, uint32_t url,
                            SgFetchRequest *fetch_request);

/* Names each form that was not sent, and why. */
void sg_site_search_finish(const SgSiteSearch *search);
