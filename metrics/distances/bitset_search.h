/* All shortest distances, by a multi-source breadth-first search that handles hundreds of nodes at
 * once, each as one bit of a vector (Then et al., "The More the Merrier", 2014).
 *
 * A sweep takes a batch of targets and goes backwards along the edges, so step d finds for each
 * node the targets that lie d clicks from it. A node is visited once for each distinct distance to
 * the batch: a few times on a site, and at worst once for each target, as in a plain search. */
#pragma once

#include "graph/graph.h"

/* Widths are in bits. They double from this one, which every processor has, up to the widest. */
enum { SG_NARROWEST_BITSET = 128 };
unsigned sg_widest_bitset(void);

typedef struct {
    uint64_t pairs;  /* That have a path. */
    uint64_t length; /* Of all their shortest paths together. */
} SgPathSum;

typedef struct {
    unsigned width;
    unsigned threads;
    const uint32_t *targets; /* The nodes that paths end in; NULL for all. */
    uint32_t target_count;

    /* Optional outputs, which must start as zeros. */
    SgPathSum *by_node;  /* The paths from each node. */
    SgPathSum *by_batch; /* The paths to each run of SG_NARROWEST_BITSET `targets`. */
} SgBitsetOptions;

/* The histogram of sg_distance_histogram, of the paths to the targets. */
GArray *sg_bitset_search(const SgGraph *graph, const SgBitsetOptions *options);
