/* All calls to igraph go through here. This hides that igraph is not thread-safe, that it aborts
 * and prints by default, and that versions 0.10 and 1.0 differ. */
#pragma once

#include "graph/graph.h"

#include <igraph.h>

/* All calls to igraph, those on its vectors too, belong in a job. */
typedef igraph_error_t (*SgIgraphJob)(const igraph_t *graph, void *data);

/* Runs `job` on a directed copy of `graph` with the same node and edge numbers. Jobs run one at a
 * time, on the calling thread alone and from the same random seed, so their results never vary. */
bool sg_igraph_run(const SgGraph *graph, SgIgraphJob job, void *data, GError **error);

/* The same on an undirected copy, with one edge for each pair of nodes that are joined. */
bool sg_igraph_run_undirected(const SgGraph *graph, SgIgraphJob job, void *data, GError **error);

/* For g_auto. Start them as {0}. */
typedef igraph_vector_t SgIgraphReals;
typedef igraph_vector_int_t SgIgraphIntegers;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgIgraphReals, igraph_vector_destroy)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgIgraphIntegers, igraph_vector_int_destroy)

/* A negative number becomes SG_NONE. */
void sg_igraph_copy_integers(const igraph_vector_int_t *from, uint32_t *to);

/* The functions whose parameters changed in 1.0: directed, unweighted, and without loops. */
igraph_error_t sg_igraph_density(const igraph_t *graph, double *density);
igraph_error_t sg_igraph_pagerank(const igraph_t *graph, double damping, igraph_vector_t *ranks);

/* For modularity, on an undirected graph with edges. */
igraph_error_t sg_igraph_leiden(const igraph_t *graph, int rounds, igraph_vector_int_t *membership,
                                double *modularity);
