/* What a comparison means for the user's traffic. */
#pragma once

#include "graph/data/weights.h"
#include "restructure/diff/changes.h"

typedef struct SgTrafficAtRisk {
    const SgWeights *weights; /* By URL of the old site. */
    /* Of the old URLs that now fail, are sent to the home page, have moved or gone without a
     * redirect, or are blocked, noindex or no longer linked. */
    double at_risk;
    uint32_t url_count;
    double redirected; /* Of the other old URLs that now work only through a redirect. */
} SgTrafficAtRisk;

/* Gives the rows and the summary of `changes` a column `weight`, and sorts the rows of each kind by
 * it. The result borrows `weights`. */
SgTrafficAtRisk sg_weigh_changes(SgChanges *changes, const SgPairing *pairing,
                                 const SgWeights *weights);

/* "traffic at risk: 650 clicks of 9,000 (7.2%), at 3 URLs", and so on, in a new string. */
char *sg_describe_traffic_at_risk(const SgTrafficAtRisk *risk);
