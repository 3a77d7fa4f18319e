/* Ranks findings by the user's numbers. */
#pragma once

#include "restructure/audit/findings.h"

/* A finding on traffic takes the place of the plain one with the same cause, and its related pages.
 * It hides that one, so call this before hidden findings are dropped. */
void sg_merge_traffic_findings(SgFindings *findings);

/* Sets each finding's weight, and sorts those of each severity: the findings on traffic first, and
 * then by weight. Ties keep their order. */
void sg_rank_findings(SgFindings *findings);

/* The weight of the distinct URLs that `count` findings are about or affect. */
double sg_findings_weight(const SgFindings *all, const SgFinding *findings, size_t count);
