/* What speaks for each URL of a focused crawl, and how much each signal has proved to be worth.
 *
 * A URL's priority is the chance that it is a relevant page, plus the worth of the leads that it
 * may bring. The chance comes from a logistic regression that takes a step with each URL that is
 * fetched. Its signals build on Aggarwal, Al-Garawi and Yu's intelligent crawling: URL tokens,
 * link text, the linking page, linkage and sibling locality. */
#pragma once

#include "crawl/focus/reading.h"
#include "graph/site_builder.h"

typedef struct SgLeads SgLeads;

/* Borrows `builder`, whose numbers name the URLs. */
SgLeads *sg_leads_new(const SgSiteBuilder *builder);
void sg_leads_free(SgLeads *leads);

/* Learns from a URL that has been fetched. `devotion` is 0 for anything but a relevant page. */
void sg_leads_learn(SgLeads *leads, uint32_t url, float devotion);

/* Notes the links of a page, which are the builder's from `first_link` on. */
void sg_leads_add_links(SgLeads *leads, uint32_t url, uint32_t first_link,
                        const SgReading *reading);

/* What spoke for a redirect speaks for its target. */
void sg_leads_pass_on(SgLeads *leads, uint32_t from, uint32_t to);

/* From now on, these words (in place of earlier ones) speak for a URL or a link that has them. */
void sg_leads_refine(SgLeads *leads, const char *const *terms);

/* Brings sibling locality up to date, if the pages since the last time have paid for that. If so,
 * every priority may have changed. The cost is constant for each page, on average. */
bool sg_leads_review(SgLeads *leads);

float sg_leads_priority(SgLeads *leads, uint32_t url);

/* Appends "; " and a clause for each kind of pointer to the page. After a complete crawl they do
 * not depend on its order. */
void sg_leads_explain(SgLeads *leads, uint32_t url, GString *reason);
