/* Gives each URL of a focused crawl its priority: the probability that it is a relevant page, plus
 * a bonus if it looks like an index.
 *
 * The probability comes from a logistic regression, trained online by one gradient step for each
 * fetch. Its features follow Aggarwal, Al-Garawi and Yu's intelligent crawling: URL tokens, link
 * text, the linking page, linkage and sibling locality. The whole frontier is ranked again after
 * every page while it is small, and less often as it grows. */
#pragma once

#include "crawl/focus/page_assessment.h"
#include "graph/site_builder.h"

typedef struct SgLinkScorer SgLinkScorer;

/* Borrows `builder`, and uses its URL numbers. */
SgLinkScorer *sg_link_scorer_new(const SgSiteBuilder *builder, bool reads_documents);
void sg_link_scorer_free(SgLinkScorer *scorer);

/* Learns from a URL that has been fetched. `topicality` is 0 for anything but a relevant page. */
void sg_link_scorer_learn(SgLinkScorer *scorer, uint32_t url, float topicality);

/* Records the links of a page, which are those of the builder from `first_link` on. */
void sg_link_scorer_add_links(SgLinkScorer *scorer, uint32_t url, uint32_t first_link,
                              const SgPageAssessment *assessment);

/* Passes the evidence for a redirecting URL on to its target. */
void sg_link_scorer_add_redirect(SgLinkScorer *scorer, uint32_t from, uint32_t to);

/* Replaces the query expansion terms. A URL or link text that has one gets a higher priority. */
void sg_link_scorer_set_expansion_terms(SgLinkScorer *scorer, const char *const *terms);

/* Recomputes sibling locality and returns true, if enough pages have been fetched since the last
 * time to keep the amortised cost per page constant. The caller must then re-rank the frontier. */
bool sg_link_scorer_update_if_due(SgLinkScorer *scorer);

float sg_link_scorer_priority(SgLinkScorer *scorer, uint32_t url);

/* Appends "; " and a clause for each kind of link evidence for the page. After a complete crawl,
 * the text does not depend on the crawl order. */
void sg_link_scorer_explain(SgLinkScorer *scorer, uint32_t url, GString *reason);
