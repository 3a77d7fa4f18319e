/* Finds the URL that a user typed. */
#pragma once

#include "graph/site.h"

/* The site's number for `typed`: a whole URL, one without its scheme, a path, or the label of an
 * imported node. Escapes, fragments and tracking parameters do not matter; nor do www, https,
 * letter case, a last slash or index.html, unless they tell two URLs apart. An unknown one gives
 * SG_NONE, and an error that names the nearest. */
uint32_t sg_find_typed_url(SgSite *site, const char *typed, GError **error);

/* The same for the page that `typed` leads to after any redirects. It is an error if that is not a
 * page. */
uint32_t sg_find_typed_page(SgSite *site, const char *typed, GError **error);
