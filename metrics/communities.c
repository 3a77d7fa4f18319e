#include "metrics/communities.h"

#include "base/large_array.h"
#include "graph/igraph_bridge.h"

#include <stdlib.h>

/* A further round gains little on a large graph, and costs as much as the first. */
enum { MAX_ROUNDS = 4, EDGES_IN_ALL_ROUNDS = 400000 };

/* igraph needs over 100 bytes for an edge. */
enum { MAX_EDGES_FOR_IGRAPH = 5000000, KEPT_EDGES_PER_NODE = 5 };

typedef struct {
    uint32_t size;
    uint32_t first;
    uint32_t number;
} Group;

static int largest_first(const void *left, const void *right) {
    const Group *a = left;
    const Group *b = right;
    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    return (a->first > b->first) - (a->first < b->first);
}

uint32_t sg_number_by_size(uint32_t *groups, uint32_t count) {
    g_autofree Group *order = g_new0(Group, (size_t)count + 1);
    for (uint32_t v = count; v-- > 0;)
        order[groups[v]] = (Group){order[groups[v]].size + 1, v, groups[v]};
    uint32_t group_count = 0;
    for (uint32_t group = 0; group < count; group++)
        if (order[group].size > 0)
            order[group_count++] = order[group];
    qsort(order, group_count, sizeof *order, largest_first);
    g_autofree uint32_t *ranks = g_new0(uint32_t, (size_t)count + 1);
    for (uint32_t rank = 0; rank < group_count; rank++)
        ranks[order[rank].number] = rank;
    for (uint32_t v = 0; v < count; v++)
        groups[v] = ranks[groups[v]];
    return group_count;
}

SgGraph *sg_sparsify_for_communities(const SgGraph *graph) {
    g_autofree uint32_t *inlinks = sg_new_large0(uint32_t, (size_t)graph->node_count + 1);
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        inlinks[graph->target[edge]]++;
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(SgEdge));
    for (uint32_t v = 0; v < graph->node_count; v++) {
        SgEdge best[KEPT_EDGES_PER_NODE + 1];
        uint32_t count = 0;
        for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++) {
            uint32_t place = count;
            uint32_t target = graph->target[edge];
            for (; place > 0 && inlinks[best[place - 1].target] > inlinks[target]; place--)
                best[place] = best[place - 1];
            best[place] = (SgEdge){v, target, 1};
            count = MIN(count + 1, KEPT_EDGES_PER_NODE);
        }
        g_array_append_vals(edges, best, count);
    }
    return sg_graph_new(graph->node_count, (SgEdge *)edges->data, edges->len);
}

typedef struct {
    uint32_t *communities;
    double modularity;
} Partition;

static igraph_error_t find_partition(const igraph_t *graph, void *data) {
    Partition *partition = data;
    g_auto(SgIgraphIntegers) membership = {0};
    IGRAPH_CHECK(igraph_vector_int_init(&membership, 0));
    int rounds = (int)CLAMP(EDGES_IN_ALL_ROUNDS / igraph_ecount(graph), 1, MAX_ROUNDS);
    IGRAPH_CHECK(sg_igraph_leiden(graph, rounds, &membership, &partition->modularity));
    sg_igraph_copy_integers(&membership, partition->communities);
    return IGRAPH_SUCCESS;
}

uint32_t *sg_leiden_communities(const SgGraph *graph, double *modularity, GError **error) {
    g_autofree uint32_t *communities = g_new(uint32_t, (size_t)graph->node_count + 1);
    for (uint32_t v = 0; v < graph->node_count; v++)
        communities[v] = v;
    g_autoptr(SgGraph) sparse =
        graph->edge_count > MAX_EDGES_FOR_IGRAPH ? sg_sparsify_for_communities(graph) : NULL;
    Partition partition = {communities, 0};
    if (graph->edge_count > 0 &&
        !sg_igraph_run_undirected(sparse ? sparse : graph, find_partition, &partition, error))
        return NULL;
    sg_number_by_size(communities, graph->node_count);
    if (modularity)
        *modularity = partition.modularity;
    return g_steal_pointer(&communities);
}
