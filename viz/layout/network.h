/* The spring-electrical model of a graph: charged nodes, joined by springs. */
#pragma once

#include "graph/graph.h"

typedef struct {
    uint32_t target;
    float strength;
} SgSpring;

/* The springs of node v are first[v] up to first[v + 1]. Each is listed at both of its ends. */
typedef struct {
    uint32_t node_count;
    uint32_t *first;
    SgSpring *springs;
    float *charge;
} SgNetwork;

/* Without springs or charges, but with space for `spring_capacity` entries. */
SgNetwork *sg_network_new(uint32_t node_count, size_t spring_capacity);
void sg_network_free(SgNetwork *network);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgNetwork, sg_network_free)

/* A charge of 1 for each node, and a spring of strength 1 for each pair that an edge joins. */
SgNetwork *sg_network_of_graph(const SgGraph *graph);

typedef struct {
    uint32_t a;
    uint32_t b;
    float strength;
} SgSpringEdge;

static inline void sg_spring_edges_add(GArray *edges, uint32_t a, uint32_t b, float strength) {
    g_array_append_vals(edges, &(SgSpringEdge){a, b, strength}, 1);
}

/* A charge of 1 for each node, and springs from an array of SgSpringEdge. Duplicates add up. */
SgNetwork *sg_network_of_spring_edges(uint32_t node_count, const GArray *edges);

/* A node for each group of the graph's nodes, charged with their number. A spring's strength is the
 * number of edges between two groups. */
SgNetwork *sg_network_of_groups(const SgGraph *graph, const uint32_t *group_of,
                                uint32_t group_count);

/* The sum of the strengths of a node's springs. */
float sg_network_strength(const SgNetwork *network, uint32_t node);

/* A new network with a node for each group, in which charges and parallel springs add up. */
SgNetwork *sg_network_contracted(const SgNetwork *network, const uint32_t *group_of,
                                 uint32_t group_count);
