/* Dominators: the nodes that every path from the start to a node must pass. */
#pragma once

#include "graph/graph.h"

/* Each node's immediate dominator in a new array: the last node before it that every path from
 * `start` passes. SG_NONE for `start`, which may itself be SG_NONE, and for nodes out of reach. */
uint32_t *sg_dominators(const SgGraph *graph, uint32_t start);
