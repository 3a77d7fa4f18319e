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

/* Each node's immediate dominator in a new array: the last node before it that every path from
 * `start` passes. SG_NONE for `start`, which may itself be SG_NONE, and for nodes out of reach. */
uint32_t *sg_dominators(const SgGraph *graph, uint32_t start, GError **error);

/* `only_through`: how many other nodes it dominates; null if it is out of reach. */
bool sg_add_only_through(const SgGraph *graph, uint32_t start, SgTable *nodes, GError **error);

/* Each node's strong or weak component, in a new array. The largest is 0. */
uint32_t *sg_components_of(const SgGraph *graph, bool is_strong, GError **error);
