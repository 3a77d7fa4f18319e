/* The pages that the audit and the suggestions leave alone. */
#pragma once

#include "graph/url_filter.h"
#include "metrics/roles/roles.h"

/* Each needs the site's URLs and links loaded, and returns a new array with an entry for each URL.
 */

/* Whether it sends the reader on by a refresh. */
bool *sg_find_forwarding(const SgSite *site);

/* Whether it is meant to be found: it does not forward, and has neither noindex nor another page of
 * the site as its canonical URL. A site that is all noindex counts as it will be once that is
 * lifted. */
bool *sg_find_indexable(const SgSite *site, const bool *forwards);

/* Whether `filter`, which may be NULL, keeps it. */
bool *sg_find_shown(const SgSite *site, const SgUrlFilter *filter);

/* Whether it is a page that is shown and indexable, and that software did not generate. */
bool *sg_find_audited(const SgSite *site, const SgRoles *roles, const bool *forwards,
                      const bool *shown);
