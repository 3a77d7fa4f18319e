/* Pages outside the graph that are no orphans, as far as anyone knows: an option has kept the crawl
 * from URLs that may well link to them. */
#pragma once

#include "graph/site.h"

/* Flags them SG_URL_UNREACHED in a site that has just been built, and has its settings. */
void sg_mark_unreached_pages(SgSite *site);
