#include "viz/layout/network.h"

#include "base/large_array.h"
#include "viz/layout/groups.h"

#include <string.h>

/* The members of a group are scattered in memory, so they are prefetched this far ahead. */
enum { PREFETCH_DISTANCE = 8 };

SgNetwork *sg_network_new(uint32_t node_count, size_t spring_capacity) {
    SgNetwork *network = g_new(SgNetwork, 1);
    *network = (SgNetwork){
        .node_count = node_count,
        .first = sg_new_large0(uint32_t, (size_t)node_count + 1),
        .springs = sg_new_large(SgSpring, spring_capacity + 1),
        .charge = sg_new_large0(float, (size_t)node_count + 1),
    };
    return network;
}

void sg_network_free(SgNetwork *network) {
    if (!network)
        return;
    g_free(network->first);
    g_free(network->springs);
    g_free(network->charge);
    g_free(network);
}

SgNetwork *sg_network_of_spring_edges(uint32_t node_count, const GArray *edges) {
    g_autoptr(SgNetwork) with_duplicates = sg_network_new(node_count, 2 * (size_t)edges->len);
    g_autofree uint32_t *identity = g_new(uint32_t, node_count);
    for (guint i = 0; i < edges->len; i++) {
        with_duplicates->first[g_array_index(edges, SgSpringEdge, i).a]++;
        with_duplicates->first[g_array_index(edges, SgSpringEdge, i).b]++;
    }
    for (uint32_t v = 0; v < node_count; v++) {
        with_duplicates->first[v + 1] += with_duplicates->first[v];
        with_duplicates->charge[v] = 1;
        identity[v] = v;
    }
    /* Filling each row from its end leaves `first` at its beginning. */
    for (guint i = edges->len; i-- > 0;) {
        SgSpringEdge edge = g_array_index(edges, SgSpringEdge, i);
        with_duplicates->springs[--with_duplicates->first[edge.a]] =
            (SgSpring){edge.b, edge.strength};
        with_duplicates->springs[--with_duplicates->first[edge.b]] =
            (SgSpring){edge.a, edge.strength};
    }
    return sg_network_contracted(with_duplicates, identity, node_count);
}

/* Springs listed only at the source of each edge. */
static SgNetwork *directed_network(const SgGraph *graph) {
    SgNetwork *network = sg_network_new(graph->node_count, graph->edge_count);
    for (uint32_t v = 0; v < graph->node_count; v++) {
        network->first[v + 1] = graph->first[v + 1];
        network->charge[v] = 1;
    }
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        network->springs[edge] = (SgSpring){graph->target[edge], 1};
    return network;
}

SgNetwork *sg_network_of_graph(const SgGraph *graph) {
    g_autoptr(SgGraph) both = sg_graph_undirected(graph);
    return directed_network(both);
}

SgNetwork *sg_network_of_groups(const SgGraph *graph, const uint32_t *group_of,
                                uint32_t group_count) {
    g_autoptr(SgNetwork) links = directed_network(graph);
    g_autoptr(SgNetwork) sums = sg_network_contracted(links, group_of, group_count);
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(SgSpringEdge));
    for (uint32_t v = 0; v < group_count; v++)
        for (uint32_t s = sums->first[v]; s < sums->first[v + 1]; s++)
            sg_spring_edges_add(edges, v, sums->springs[s].target, sums->springs[s].strength);
    SgNetwork *network = sg_network_of_spring_edges(group_count, edges);
    memcpy(network->charge, sums->charge, sizeof *sums->charge * group_count);
    return network;
}

float sg_network_strength(const SgNetwork *network, uint32_t node) {
    float sum = 0;
    for (uint32_t s = network->first[node]; s < network->first[node + 1]; s++)
        sum += network->springs[s].strength;
    return sum;
}

SgNetwork *sg_network_contracted(const SgNetwork *network, const uint32_t *group_of,
                                 uint32_t group_count) {
    g_auto(SgGroups) groups = sg_groups_of(group_of, network->node_count, group_count);
    SgNetwork *coarse = sg_network_new(group_count, network->first[network->node_count]);
    /* For each group, one past the latest spring that leads to it. */
    g_autofree uint32_t *latest = sg_new_large0(uint32_t, (size_t)group_count + 1);
    uint32_t count = 0;
    for (uint32_t group = 0; group < group_count; group++) {
        for (uint32_t i = groups.first[group]; i < groups.first[group + 1]; i++) {
            uint32_t v = groups.members[i];
            if (i + PREFETCH_DISTANCE < network->node_count)
                __builtin_prefetch(
                    &network->springs[network->first[groups.members[i + PREFETCH_DISTANCE]]]);
            coarse->charge[group] += network->charge[v];
            for (uint32_t s = network->first[v]; s < network->first[v + 1]; s++) {
                uint32_t other = group_of[network->springs[s].target];
                if (other == group)
                    continue;
                if (latest[other] <= coarse->first[group]) {
                    coarse->springs[count++] = (SgSpring){other, 0};
                    latest[other] = count;
                }
                coarse->springs[latest[other] - 1].strength += network->springs[s].strength;
            }
        }
        coarse->first[group + 1] = count;
    }
    coarse->springs = g_renew(SgSpring, coarse->springs, (size_t)count + 1);
    return coarse;
}
