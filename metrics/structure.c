#include "metrics/structure.h"

#include "graph/igraph_bridge.h"
#include "metrics/communities.h"

#include <string.h>

/* Takes over `groups`, which is NULL after an error. */
static bool add_groups(const SgGraph *graph, uint32_t *groups, const char *name, SgTable *nodes) {
    if (!groups)
        return false;
    SgCell *cells = sg_table_add(nodes, name, SG_INTEGER);
    for (uint32_t v = 0; v < graph->node_count; v++)
        cells[v].integer = groups[v] + 1;
    g_free(groups);
    return true;
}

bool sg_add_communities(const SgGraph *graph, SgTable *nodes, GError **error) {
    return add_groups(graph, sg_leiden_communities(graph, NULL, error), "community", nodes);
}

typedef struct {
    igraph_connectedness_t kind;
    uint32_t *numbers;
} Components;

static igraph_error_t find_components(const igraph_t *graph, void *data) {
    Components *components = data;
    g_auto(SgIgraphIntegers) membership = {0};
    IGRAPH_CHECK(igraph_vector_int_init(&membership, 0));
    IGRAPH_CHECK(igraph_connected_components(graph, &membership, NULL, NULL, components->kind));
    sg_igraph_copy_integers(&membership, components->numbers);
    return IGRAPH_SUCCESS;
}

/* For each node, the best-connected one if they share a component for certain, or else itself. */
static uint32_t *map_core_to_hub(const SgGraph *graph, bool is_strong) {
    /* It is likely to be in the largest component. The start page may have no link back to it. */
    uint32_t hub = sg_graph_best_connected_node(graph);
    g_autofree uint32_t *from_hub = sg_graph_depths(graph, hub, NULL);
    g_autofree uint32_t *to_hub =
        is_strong ? sg_graph_depths(sg_graph_reversed(graph), hub, NULL) : NULL;
    uint32_t *map = g_new0(uint32_t, (size_t)graph->node_count + 1);
    for (uint32_t v = 0; v < graph->node_count; v++)
        map[v] = from_hub[v] == SG_NONE || (is_strong && to_hub[v] == SG_NONE) ? v : hub;
    return map;
}

/* Most of a site is one component, so igraph gets that as a single node. */
uint32_t *sg_components_of(const SgGraph *graph, bool is_strong, GError **error) {
    g_autofree uint32_t *map = map_core_to_hub(graph, is_strong);
    g_autoptr(SgGraph) contracted = sg_graph_contract(graph, map, graph->node_count, NULL);
    g_autofree uint32_t *numbers = g_new0(uint32_t, (size_t)graph->node_count + 1);
    Components components = {is_strong ? IGRAPH_STRONG : IGRAPH_WEAK, numbers};
    if (!sg_igraph_run(contracted, find_components, &components, error))
        return NULL;
    for (uint32_t v = 0; v < graph->node_count; v++)
        numbers[v] = numbers[map[v]];
    sg_number_by_size(numbers, graph->node_count);
    return g_steal_pointer(&numbers);
}

bool sg_add_components(const SgGraph *graph, SgTable *nodes, GError **error) {
    return add_groups(graph, sg_components_of(graph, false, error), "component", nodes);
}

enum { FROM_CORE = 1, TO_CORE = 2, FROM_IN = 4, TO_OUT = 8 };

/* Gives `mark` to all that can be reached from the nodes that have any of `seeds`. */
static void mark_reachable(const SgGraph *graph, uint8_t *marks, uint8_t seeds, uint8_t mark) {
    g_autofree uint32_t *queue = g_new(uint32_t, (size_t)graph->node_count + 1);
    uint32_t tail = 0;
    for (uint32_t v = 0; v < graph->node_count; v++) {
        if (marks[v] & seeds) {
            marks[v] |= mark;
            queue[tail++] = v;
        }
    }
    for (uint32_t head = 0; head < tail; head++) {
        sg_graph_prefetch_edges(graph, queue + head, queue + tail);
        for (uint32_t edge = graph->first[queue[head]]; edge < graph->first[queue[head] + 1];
             edge++) {
            uint32_t next = graph->target[edge];
            if (!(marks[next] & mark))
                queue[tail++] = next;
            marks[next] |= mark;
        }
    }
}

static const char *part_name(uint8_t marks) {
    if (marks & FROM_CORE)
        return marks & TO_CORE ? "core" : "out";
    if (marks & TO_CORE)
        return "in";
    if (marks == (FROM_IN | TO_OUT))
        return "tube";
    return marks ? "tendril" : "disconnected";
}

bool sg_add_bow_tie(const SgGraph *graph, SgTable *nodes, GError **error) {
    g_autofree uint32_t *strong = sg_components_of(graph, true, error);
    if (!strong)
        return false;
    g_autofree uint8_t *marks = g_new0(uint8_t, (size_t)graph->node_count + 1);
    for (uint32_t v = 0; v < graph->node_count; v++)
        marks[v] = strong[v] == 0 ? FROM_CORE | TO_CORE : 0;
    const SgGraph *reversed = sg_graph_reversed(graph);
    mark_reachable(graph, marks, FROM_CORE, FROM_CORE);
    mark_reachable(reversed, marks, TO_CORE, TO_CORE);
    mark_reachable(graph, marks, TO_CORE, FROM_IN);
    mark_reachable(reversed, marks, FROM_CORE, TO_OUT);
    SgCell *parts = sg_table_add(nodes, "bow_tie", SG_TEXT);
    for (uint32_t v = 0; v < graph->node_count; v++)
        parts[v].text = part_name(marks[v]);
    return true;
}

typedef struct {
    uint32_t start;
    uint32_t *parents;
} Dominators;

static igraph_error_t find_dominators(const igraph_t *graph, void *data) {
    Dominators *tree = data;
    g_auto(SgIgraphIntegers) parents = {0};
    IGRAPH_CHECK(igraph_vector_int_init(&parents, 0));
    IGRAPH_CHECK(igraph_dominator_tree(graph, tree->start, &parents, NULL, NULL, IGRAPH_OUT));
    sg_igraph_copy_integers(&parents, tree->parents);
    return IGRAPH_SUCCESS;
}

/* A tree of shortest paths, and a few more edges into each node. */
static SgGraph *sparse_subgraph(const SgGraph *graph, uint32_t start) {
    enum { EXTRA_INLINKS = 2 };
    g_autofree uint32_t *tree = g_new(uint32_t, graph->node_count);
    g_free(sg_graph_depths(graph, start, tree));
    g_autofree uint8_t *taken = g_new0(uint8_t, graph->node_count);
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(SgEdge));
    for (uint32_t v = 0; v < graph->node_count; v++) {
        if (tree[v] != SG_NONE)
            g_array_append_vals(edges, &(SgEdge){tree[v], v, 1}, 1);
        for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++) {
            uint32_t target = graph->target[edge];
            if (taken[target] < EXTRA_INLINKS) {
                taken[target]++;
                g_array_append_vals(edges, &(SgEdge){v, target, 1}, 1);
            }
        }
    }
    return sg_graph_new(graph->node_count, (SgEdge *)edges->data, edges->len);
}

/* The edges into the nodes whose `known` dominator is not the start. Each other node gets a single
 * edge from the start. */
static SgGraph *undecided_subgraph(const SgGraph *graph, uint32_t start, const uint32_t *known) {
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(SgEdge));
    for (uint32_t v = 0; v < graph->node_count; v++) {
        if (known[v] == start)
            g_array_append_vals(edges, &(SgEdge){start, v, 1}, 1);
        for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++) {
            uint32_t dominator = known[graph->target[edge]];
            if (dominator != start && dominator != SG_NONE)
                g_array_append_vals(edges, &(SgEdge){v, graph->target[edge], 1}, 1);
        }
    }
    return sg_graph_new(graph->node_count, (SgEdge *)edges->data, edges->len);
}

/* In a sparse subgraph most nodes are already dominated only by the start, and more edges cannot
 * change that. A second pass decides the other nodes. So igraph gets two small graphs in place of a
 * large one, and the result is exact. */
uint32_t *sg_dominators(const SgGraph *graph, uint32_t start, GError **error) {
    g_autofree uint32_t *parents = g_new(uint32_t, (size_t)graph->node_count + 1);
    memset(parents, 0xFF, sizeof *parents * graph->node_count);
    for (int round = 0; round < 2 && start != SG_NONE; round++) {
        g_autoptr(SgGraph) part =
            round == 0 ? sparse_subgraph(graph, start) : undecided_subgraph(graph, start, parents);
        if (!sg_igraph_run(part, find_dominators, &(Dominators){start, parents}, error))
            return NULL;
    }
    return g_steal_pointer(&parents);
}

bool sg_add_only_through(const SgGraph *graph, uint32_t start, SgTable *nodes, GError **error) {
    g_autofree uint32_t *parents = sg_dominators(graph, start, error);
    if (!parents)
        return false;
    SgCell *counts = sg_table_add(nodes, "only_through", SG_INTEGER);
    g_autofree uint32_t *pending_children = g_new0(uint32_t, (size_t)graph->node_count + 1);
    for (uint32_t v = 0; v < graph->node_count; v++) {
        if (v == start || parents[v] != SG_NONE)
            counts[v].integer = 0;
        if (parents[v] != SG_NONE)
            pending_children[parents[v]]++;
    }
    /* A node passes its count up the tree once all its children have. */
    for (uint32_t leaf = 0; leaf < graph->node_count; leaf++) {
        for (uint32_t v = leaf; pending_children[v] == 0 && parents[v] != SG_NONE; v = parents[v]) {
            counts[parents[v]].integer += counts[v].integer + 1;
            pending_children[parents[v]]--;
            pending_children[v] = SG_NONE;
        }
    }
    return true;
}
