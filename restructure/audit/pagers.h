/* Pagers whose links are href="#": a script turns the page, so no crawler gets past the first. */
#pragma once

#include "graph/site.h"

/* A new array that has, for each orphan in turn, the listing with such a pager that probably shows
 * it on a later page, or SG_NONE. The site's URLs and links must be loaded. */
uint32_t *sg_find_script_pagers(const SgSite *site);
