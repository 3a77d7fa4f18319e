/* A graph of all URLs, as `export --nodes all` writes it, has two kinds of edges that are not
 * links: from a redirect or a copy to its target, and shortcuts from a page to the final target of
 * its links to those. */
#pragma once

#include "graph/site_builder.h"

/* Removes both kinds from the builder's links, which leaves those that the crawl found, and sorts
 * the links by source. A redirect without a target gets that of its edge. */
void sg_remove_redirect_edges(SgSiteBuilder *builder, bool has_shortcuts);
