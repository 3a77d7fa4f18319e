/* A graph of all URLs, as `export --nodes all` writes it, has two kinds of edges that are no links:
 * from a redirect or a copy to its next hop, and from a page to where its links to those end. */
#pragma once

#include "graph/site_builder.h"

/* Takes both kinds out of the builder's links, so that it holds what the crawl found, and puts the
 * links in the order of their sources. A redirect that names no next hop gets that of its edge. */
void sg_take_out_hops(SgSiteBuilder *builder, bool has_shortcuts);
