/* The copies and tools that a site's graph leaves out, by the shape of their URLs. */
#pragma once

#include "graph/site.h"
#include "graph/table.h"

/* For each URL, the shape if it is a copy or a tool and else NULL, in a new array. A shape has "*"
 * for a page's name or address and "#" for a number. The shapes are kept in `names`. */
const char **sg_left_out_shapes(SgSite *site, GStringChunk *names, GError **error);

/* A new table of kind, shape, urls, requested and example, with the most URLs first. It has no rows
 * if nothing is left out. */
SgTable *sg_left_out_table(SgSite *site, GError **error);
