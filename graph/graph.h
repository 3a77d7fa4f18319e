/* A directed graph without loops or parallel edges, as compressed sparse rows. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* No node, no URL, no distance. */
#define SG_NONE UINT32_MAX

/* The edges of node v are first[v] up to first[v + 1], in order of target. */
typedef struct SgGraph {
    uint32_t node_count;
    uint32_t edge_count;
    uint32_t *first;
    uint32_t *target;
    uint32_t *weight;

    struct SgGraph *reversed;  /* For sg_graph_reversed alone. */
    bool is_owned_by_reversed; /* Otherwise this graph owns `reversed`. */
} SgGraph;

typedef struct {
    uint32_t source;
    uint32_t target;
    uint32_t weight;
} SgEdge;

/* Takes edges in any order. Loops are dropped; parallel edges become one, with weights added. */
SgGraph *sg_graph_new(uint32_t node_count, const SgEdge *edges, size_t edge_count);
/* The same, but it frees `edges` as soon as it can, which lowers the peak of memory. */
SgGraph *sg_graph_new_taking_edges(uint32_t node_count, SgEdge *edges, size_t edge_count);
void sg_graph_free(SgGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgGraph, sg_graph_free)

/* The transpose: the graph with every edge reversed, and without weights. It is built on first use,
 * on any thread, and `graph` owns it. */
const SgGraph *sg_graph_reversed(const SgGraph *graph);

/* Frees it until its next use. Nothing may be using it. */
void sg_graph_forget_reversed(SgGraph *graph);

/* The transpose as a new graph, whose edges take their weights from `weights`, if not NULL. */
SgGraph *sg_graph_new_reversed(const SgGraph *graph, const uint32_t *weights);

/* A new graph with both directions of every edge, each weighing the sum of the two. */
SgGraph *sg_graph_undirected(const SgGraph *graph);

/* A new graph of `node_count` nodes in which node v becomes map[v], or is dropped if that is
 * SG_NONE. Edges that then coincide add up their `weights`, which are by edge; NULL is 1 for each.
 */
SgGraph *sg_graph_contract(const SgGraph *graph, const uint32_t *map, uint32_t node_count,
                           const uint32_t *weights);

/* Drops the edges for which `keeps` is false. `keeps` must not read the graph, and
 * sg_graph_reversed must not have been called on it. */
typedef bool SgEdgeTest(uint32_t source, uint32_t target, const void *data);
void sg_graph_keep_edges(SgGraph *graph, SgEdgeTest *keeps, const void *data);

static inline uint32_t sg_graph_outdegree(const SgGraph *graph, uint32_t node) {
    return graph->first[node + 1] - graph->first[node];
}

/* For a function that only prefetches. GCC drops the calls of one, unless it is inlined first. */
#define SG_PREFETCHER G_ALWAYS_INLINE static inline

/* In a loop over a list of nodes from `next` towards `end`, in either direction, prefetches the
 * edges of a node a few places ahead. A large graph does not fit the cache. */
SG_PREFETCHER void sg_graph_prefetch_edges(const SgGraph *graph, const uint32_t *next,
                                           const uint32_t *end) {
    const ptrdiff_t distance = 8;
    if (ABS(end - next) <= 2 * distance)
        return;
    ptrdiff_t ahead = end > next ? distance : -distance;
    __builtin_prefetch(&graph->first[next[2 * ahead]]);
    __builtin_prefetch(&graph->target[graph->first[next[ahead]]]);
    __builtin_prefetch(&graph->target[graph->first[next[ahead] + 1]]);
}

/* The number of the edge from `source` to `target`, or SG_NONE. */
uint32_t sg_graph_find_edge(const SgGraph *graph, uint32_t source, uint32_t target);

/* The first node with the largest product of indegree and outdegree. */
uint32_t sg_graph_best_connected_node(const SgGraph *graph);

/* Each node's shortest distance from `start`, or SG_NONE, in a new array. `start` may be SG_NONE.
 * `parents`, unless NULL, has room for every node and receives the tree of those paths. */
uint32_t *sg_graph_depths(const SgGraph *graph, uint32_t start, uint32_t *parents);
