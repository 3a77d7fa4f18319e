/* Reciprocity and the average local clustering coefficient. */
#pragma once

#include "graph/graph.h"

/* Each is NAN where it is undefined. */
typedef struct {
    double reciprocity; /* The share of edges whose reverse is an edge too. */

    /* With direction ignored, the share of a node's pairs of neighbours that are joined, averaged
     * over the nodes that have such a pair. */
    double clustering;
} SgClustering;

SgClustering sg_clustering_of(const SgGraph *graph, unsigned threads);
