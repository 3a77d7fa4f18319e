/* The redirects that a site has. */
#pragma once

#include "api/analysis/state.h"

/* A new table of url, status, target, hops, target_status, inlinks and, with weights, weight: a row
 * for each internal URL that redirects, the heaviest or else the most linked first. `target` is
 * where its redirects end. The site's URLs and links must be loaded. */
SgTable *sg_redirects_table(const SgAnalysis *analysis);
