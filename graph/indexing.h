/* Whether search engines may list a URL, and why not. */
#pragma once

#include "graph/site.h"

/* Of several reasons, a URL has the first. */
typedef enum {
    SG_INDEXABLE,
    SG_INDEXING_UNKNOWN, /* It was not requested, or is on another site. */
    SG_INDEXING_BLOCKED,
    SG_INDEXING_BROKEN,
    SG_INDEXING_REDIRECT, /* By its status, or by a refresh. */
    SG_INDEXING_NOINDEX,
    SG_INDEXING_CANONICAL, /* It names another URL as canonical. */
    SG_INDEXING_COPY,
    SG_INDEXING_TOOL,
} SgIndexing;

/* The reason as the column `indexable_reason` has it; NULL for SG_INDEXABLE. */
const char *sg_indexing_reason(SgIndexing indexing);

/* These need the site's URLs and links loaded. Each returns a new array with an entry per URL. */

/* Whether the URL forwards to another by a refresh. */
bool *sg_find_forwarding(const SgSite *site);

SgIndexing *sg_find_indexing(const SgSite *site);

/* The same, but a site that is all noindex is taken as it will be once it goes live. */
SgIndexing *sg_find_intended_indexing(const SgSite *site);

/* Whether nearly all pages are noindex, as on a staging site. The flag then says nothing about any
 * one page. */
bool sg_site_is_all_noindex(const SgSite *site);
