/* GraphML, for yEd, Cytoscape, igraph, networkx and Gephi. */
#pragma once

#include "graph/site.h"
#include "graph/table.h"

#include <stdio.h>

/* `nodes` is as for sg_gexf_write. Its color becomes the keys r, g and b, which Gephi reads. */
void sg_graphml_write(const SgSiteInfo *site, const SgGraph *graph, const SgTable *nodes,
                      const bool *template_edges, unsigned threads, FILE *stream);
