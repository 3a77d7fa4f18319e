/* Divides pages into topics, by their text and the links in it. */
#pragma once

#include "restructure/propose/partition.h"
#include "restructure/propose/topic_names.h"

/* A new array of SgPageTopic, the largest first, which owns their parts. `pages` is in rising
 * order, and `links` has the links in the text of all pages of the site. No topic gets the name
 * `above`. */
GArray *sg_find_topics(const SgSiteText *text, const SgGraph *links, const GArray *pages,
                       SgPartitionLimits limits, const char *above);
