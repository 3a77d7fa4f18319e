/* Divides a weighted graph into communities whose number and size are limited, as those of igraph
 * cannot be. */
#pragma once

#include "graph/graph.h"

typedef struct {
    uint32_t max_count; /* It is exceeded only if so many cannot hold all nodes. */
    uint32_t min_size;  /* Only the rest may be smaller. */
    uint32_t max_size;
} SgPartitionLimits;

/* Each node's community in a new array; the largest is 0. `graph` has both directions of each edge.
 * Sets `rest` to the community that gathers nodes which fit no other, or to SG_NONE. */
uint32_t *sg_partition(const SgGraph *graph, SgPartitionLimits limits, uint32_t *rest);
