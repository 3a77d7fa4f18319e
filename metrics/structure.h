/* Communities, components, the bow-tie structure and dominators. The sg_add_ functions add columns
 * to `nodes`, a table with a row for each node. */
#pragma once

#include "graph/graph.h"
#include "graph/table.h"

/* `community`: by the Leiden method, numbered from 1 for the largest. */
bool sg_add_communities(const SgGraph *graph, SgTable *nodes, GError **error);

/* `component`: the weak component, numbered from 1 for the largest. */
bool sg_add_components(const SgGraph *graph, SgTable *nodes, GError **error);

/* `bow_tie`: core, in, out, tube, tendril or disconnected (Broder et al., 2000). */
bool sg_add_bow_tie(const SgGraph *graph, SgTable *nodes, GError **error);

/* `only_through`: how many other nodes it dominates; null if it is out of reach. */
void sg_add_only_through(const SgGraph *graph, uint32_t start, SgTable *nodes);

/* Each node's strong or weak component, in a new array. The largest is 0. */
uint32_t *sg_components_of(const SgGraph *graph, bool is_strong, GError **error);
