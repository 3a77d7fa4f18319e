/* What only the whole crawl can show of its templates. */
#pragma once

#include "crawl/render/renderer.h"

/* For a crawl that has nothing left to fetch. Returns whether pages were recorded as they were
 * served although their template needs a browser: then the site has to be crawled again.
 * `is_whole` says that every link was followed. */
bool sg_review_templates(SgCrawler *crawler, SgRenderer *renderer, SgTemplates *templates,
                         bool is_whole);
