/* What speaks for each URL of a focused crawl, and how much each signal has proved to be worth.
 *
 * A URL's priority is the chance that it is a relevant page, plus the worth of the links that it
 * may bring. The chance comes from a logistic regression that takes a step with each URL that is
 * fetched. Its signals build on Aggarwal, Al-Garawi and Yu's intelligent crawling: URL tokens,
 * link text, the linking page, linkage and sibling locality. */
#pragma once

#include "crawl/focus/page_assessment.h"
#include "graph/site_builder.h"

typedef struct SgLinkScorer SgLinkScorer;

/* Borrows `builder`, whose numbers name the URLs. */
SgLinkScorer *sg_link_scorer_new(const SgSiteBuilder *builder);
void sg_link_scorer_free(SgLinkScorer *scorer);

/* Learns from a URL that has been fetched. `topicality` is 0 for anything but a relevant page. */
void sg_link_scorer_learn(SgLinkScorer *scorer, uint32_t url, float topicality);

/* Notes the links of a page, which are the builder's from `first_link` on. */
void sg_link_scorer_add_links(SgLinkScorer *scorer, uint32_t url, uint32_t first_link,
                              const SgPageAssessment *assessment);

/* What spoke for a redirect speaks for its target. */
void sg_link_scorer_add_redirect(SgLinkScorer *scorer, uint32_t from, uint32_t to);

/* From now on, these words (in place of earlier ones) speak for a URL or a link that has them. */
void sg_link_scorer_set_expansion_terms(SgLinkScorer *scorer, const char *const *terms);

/* Brings sibling locality up to date, if the pages since the last time have paid for that. If so,
 * every priority may have changed. The cost is constant for each page, on average. */
bool sg_link_scorer_update_if_due(SgLinkScorer *scorer);

float sg_link_scorer_priority(SgLinkScorer *scorer, uint32_t url);

/* Appends "; " and a clause for each kind of pointer to the page. After a complete crawl they do
 * not depend on its order. */
void sg_link_scorer_explain(SgLinkScorer *scorer, uint32_t url, GString *reason);
