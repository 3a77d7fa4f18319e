/* Which pages the audit and the link suggestions consider. */
#pragma once

#include "graph/indexing.h"
#include "graph/url_filter.h"
#include "metrics/roles/roles.h"

/* Each function needs the site's URLs and links loaded, and returns a new array with one flag per
 * URL. */

/* Whether `filter`, which may be NULL, keeps it. */
bool *sg_find_shown(const SgSite *site, const SgUrlFilter *filter);

/* Whether it is a page that is shown and indexable, and that software did not generate. */
bool *sg_find_audited(const SgSite *site, const SgRoles *roles, const bool *forwards,
                      const bool *shown);

/* A cart, an account or a search differs from one visitor to the next, and is rightly kept from
 * search engines. */
bool sg_is_personal_page(const SgUrlRecord *record);
