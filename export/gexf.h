/* GEXF, the graph format of Gephi. */
#pragma once

#include "graph/site.h"
#include "graph/table.h"

#include <stdio.h>

typedef enum { SG_GEXF_1_3, SG_GEXF_1_2 } SgGexfVersion;

extern const char *const sg_gexf_version_names[]; /* NULL-ended. */

/* `nodes` has a row for each node. Each column becomes an attribute, except the numbers x, y, size
 * and color (0xRRGGBB), which become viz: elements. A node's label is its title, or else its url.
 * `template_edges` is NULL, or has the attribute `template` of each edge. */
void sg_gexf_write(const SgSiteInfo *site, const SgGraph *graph, const SgTable *nodes,
                   const bool *template_edges, SgGexfVersion version, unsigned threads,
                   FILE *stream);
