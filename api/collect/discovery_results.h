/* What a discovery has found, as a table. */
#pragma once

#include "crawl/options.h"
#include "graph/table.h"

extern const char *const sg_discovery_columns[];
extern const char *const sg_default_discovery_columns[];

/* A new table of the site that `options` have crawled: the notices whose deadline is still ahead at
 * `options->now`, the other data pages, the hubs by the data pages that they link to, the other
 * relevant pages, and the expired notices. If `marked`, the hits in snippets are enclosed in
 * SG_HIT_START and SG_HIT_END. */
SgTable *sg_discovery_results(SgSite *site, const SgCrawlOptions *options, bool marked,
                              GError **error);
