/* Finds the URL of a site that a row of the user's data means. */
#pragma once

#include "graph/site.h"

typedef struct SgUrlIndex SgUrlIndex;

/* Borrows the site, whose URLs must be loaded. */
SgUrlIndex *sg_url_index_new(const SgSite *site);
void sg_url_index_free(SgUrlIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgUrlIndex, sg_url_index_free)

/* Whether the site has pages on the host of `url`, with or without "www.". */
bool sg_url_index_has_host(const SgUrlIndex *index, const char *url);

/* The internal URL for the identity of a URL, or for a path on the start page's host; or SG_NONE.
 * The scheme, "www.", a last slash and an index file matter only if they tell two URLs apart, and
 * so do query parameters that no URL of the site has. `scratch` is for the function's own use. */
uint32_t sg_url_index_find(const SgUrlIndex *index, const char *url, GString *scratch);

/* The origin that a bare path lies on, in a new string. It is empty if the site's URLs are paths.
 */
char *sg_origin_of_paths(const SgSite *site);
