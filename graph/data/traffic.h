/* What the user's data says of visitors and backlinks, whichever column ranks the results. */
#pragma once

#include "graph/data/weights.h"

typedef struct SgTraffic {
    /* Either may be NULL, but not both. */
    SgWeights *visits;
    SgWeights *backlinks;
    /* The site's URLs that only the data knows: `url`, and a column for each of those two. */
    SgTable *not_crawled;
    double total_visits; /* With those of such URLs. */
} SgTraffic;

/* Borrows `join`. `weights` may be NULL; if they are an amount, they stand for the visits or the
 * backlinks. NULL if the data has neither. */
SgTraffic *sg_traffic_new(const SgDataJoin *join, const SgWeights *weights);
void sg_traffic_free(SgTraffic *traffic);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgTraffic, sg_traffic_free)

typedef struct {
    double visits;
    double backlinks;
} SgUrlTraffic;

/* Of a URL with all that redirects to it, and of a row of `not_crawled`. */
SgUrlTraffic sg_traffic_of_url(const SgTraffic *traffic, uint32_t url);
SgUrlTraffic sg_traffic_of_not_crawled(const SgTraffic *traffic, size_t row);

/* Whether it may be no more than a few typing errors or a scanner's guesses. A click in a search
 * engine, or a backlink, shows that the address is published somewhere. */
bool sg_traffic_is_slight(const SgTraffic *traffic, SgUrlTraffic amount);

/* A new list of the URLs in `not_crawled` that a crawl should request, the most visited first. */
char **sg_traffic_urls_to_request(const SgTraffic *traffic);
