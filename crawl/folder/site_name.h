/* What a site calls itself. */
#pragma once

#include "graph/site.h"

/* `declared` is the name in the home page's meta elements, or NULL. Otherwise the titles decide,
 * which scripts may have set. A new string, or NULL if they do not say. */
char *sg_infer_site_name(const SgSite *site, const char *declared);
