#include "metrics/structure.h"

#include "graph/igraph_bridge.h"
#include "metrics/communities.h"
#include "metrics/dominators.h"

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

/* A number below `count` for each node: 0 for all that share a component with the best-connected
 * one for certain, and one of its own for any other. */
static uint32_t *merge_core(const SgGraph *graph, bool is_strong, uint32_t *count) {
    /* It is likely to be in the largest component. The start page may have no link back to it. */
    uint32_t hub = sg_graph_best_connected_node(graph);
    g_autofree uint32_t *from_hub = sg_graph_depths(graph, hub, NULL);
    g_autofree uint32_t *to_hub =
        is_strong ? sg_graph_depths(sg_graph_reversed(graph), hub, NULL) : NULL;
    uint32_t *map = g_new0(uint32_t, (size_t)graph->node_count + 1);
    *count = 1;
    for (uint32_t v = 0; v < graph->node_count; v++)
        if (from_hub[v] == SG_NONE || (is_strong && to_hub[v] == SG_NONE))
            map[v] = (*count)++;
    return map;
}

/* Most of a site is one component, so igraph gets that as a single node. */
uint32_t *sg_components_of(const SgGraph *graph, bool is_strong, GError **error) {
    uint32_t count;
    g_autofree uint32_t *numbers = merge_core(graph, is_strong, &count);
    if (count == 1)
        return g_steal_pointer(&numbers);
    g_autoptr(SgGraph) contracted = sg_graph_contract(graph, numbers, count, NULL);
    g_autofree uint32_t *of_contracted = g_new0(uint32_t, count);
    Components components = {is_strong ? IGRAPH_STRONG : IGRAPH_WEAK, of_contracted};
    if (!sg_igraph_run(contracted, find_components, &components, error))
        return NULL;
    for (uint32_t v = 0; v < graph->node_count; v++)
        numbers[v] = of_contracted[numbers[v]];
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

void sg_add_only_through(const SgGraph *graph, uint32_t start, SgTable *nodes) {
    g_autofree uint32_t *parents = sg_dominators(graph, start);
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
}
