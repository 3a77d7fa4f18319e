/* Distances in a graph that is too large to search from every node. */
#pragma once

#include "graph/graph.h"

/* Past this many nodes, distances are measured to a sample of them. */
enum { SG_MAX_EXACT_NODES = 100000, SG_DISTANCE_SAMPLE = 2048 };

typedef struct {
    GArray *histogram; /* As sg_distance_histogram, scaled up from the sample. The caller's. */

    /* Half the width of a 95% confidence interval. */
    double length_error; /* Of the average path length. */
    double pairs_error;  /* Of the share of pairs that have a path. */

    uint32_t diameter; /* The longest shortest path that was found. */
    bool is_diameter_proved;
} SgDistanceEstimate;

/* For a graph of more than SG_DISTANCE_SAMPLE nodes. */
SgDistanceEstimate sg_estimate_distances(const SgGraph *graph, unsigned threads);
