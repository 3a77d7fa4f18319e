/* What copies, tools and soft 404s link to is no part of the site. */
#pragma once

#include "graph/site_builder.h"

/* Removes their links, and discards the URLs that nothing else leads to, unless they are pages. */
void sg_prune_links_of_non_pages(SgSiteBuilder *builder);
