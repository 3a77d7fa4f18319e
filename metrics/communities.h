/* Community detection: groups of pages that link among themselves more than expected by chance. */
#pragma once

#include "graph/graph.h"

/* Each node's community in a new array, by the Leiden method (Traag et al., 2019) for modularity,
 * with direction ignored. The largest is 0. `modularity` may be NULL. */
uint32_t *sg_leiden_communities(const SgGraph *graph, double *modularity, GError **error);

/* A new graph with only each node's few edges to the nodes with the fewest inlinks, which best show
 * where it belongs. Communities are found on it if the whole graph would take too much memory. */
SgGraph *sg_sparsify_for_communities(const SgGraph *graph);

/* Renumbers groups, whose numbers are below `count`, from the largest down. Of two equal ones, that
 * with the earlier member comes first. Returns how many there are. */
uint32_t sg_number_by_size(uint32_t *groups, uint32_t count);
