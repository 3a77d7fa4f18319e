#include "viz/layout/ties.h"

#include <math.h>

#define RETURNED_FACTOR 4.0F
#define PARENT_FACTOR 3.0F

static SgGraph *incoming_edges(const SgGraph *graph) {
    g_autofree uint32_t *numbers = g_new(uint32_t, (size_t)graph->edge_count + 1);
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        numbers[edge] = edge;
    return sg_graph_new_reversed(graph, numbers);
}

static SgTie incoming_tie(const SgTies *ties, uint32_t place) {
    return (SgTie){ties->incoming->target[place], ties->incoming->weight[place]};
}

static void weigh_links_from(SgTies *ties, uint32_t v) {
    const SgGraph *graph = ties->graph;
    float crowd = sqrtf((float)sg_graph_outdegree(graph, v));
    for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++) {
        float inlinks = (float)sg_graph_outdegree(ties->incoming, graph->target[edge]);
        ties->strength[edge] = 1 / (inlinks * crowd);
    }
}

/* Both rows are in order, so one pass finds the links that are returned. */
static void join_opposites(SgTies *ties, uint32_t v) {
    const SgGraph *graph = ties->graph;
    uint32_t out = graph->first[v];
    uint32_t in = ties->incoming->first[v];
    while (out < graph->first[v + 1] && in < ties->incoming->first[v + 1]) {
        SgTie back = incoming_tie(ties, in);
        uint32_t target = graph->target[out];
        if (target == back.other && target > v)
            ties->strength[out] = ties->strength[back.edge] =
                RETURNED_FACTOR * (ties->strength[out] + ties->strength[back.edge]);
        out += target <= back.other;
        in += back.other <= target;
    }
}

static void choose_parent(SgTies *ties, uint32_t v) {
    SgTie parent = {SG_NONE, SG_NONE};
    float strongest = 0;
    for (uint32_t in = ties->incoming->first[v]; in < ties->incoming->first[v + 1]; in++) {
        SgTie tie = incoming_tie(ties, in);
        uint32_t depth = ties->depths[tie.other];
        if (depth != SG_NONE && depth + 1 == ties->depths[v] &&
            ties->strength[tie.edge] > strongest) {
            strongest = ties->strength[tie.edge];
            parent = tie;
        }
    }
    ties->parents[v] = parent;
    if (parent.edge == SG_NONE)
        return;
    ties->strength[parent.edge] *= PARENT_FACTOR;
    uint32_t back = sg_graph_find_edge(ties->graph, v, parent.other);
    if (back != SG_NONE)
        ties->strength[back] *= PARENT_FACTOR;
}

SgTies sg_ties_of(const SgGraph *graph, uint32_t start) {
    SgTies ties = {
        .graph = graph,
        .incoming = incoming_edges(graph),
        .strength = g_new0(float, (size_t)graph->edge_count + 1),
        .depths = sg_graph_depths(graph, start, NULL),
        .parents = g_new(SgTie, graph->node_count),
    };
    for (uint32_t v = 0; v < graph->node_count; v++)
        weigh_links_from(&ties, v);
    for (uint32_t v = 0; v < graph->node_count; v++)
        join_opposites(&ties, v);
    for (uint32_t v = 0; v < graph->node_count; v++)
        choose_parent(&ties, v);
    return ties;
}

void sg_ties_clear(SgTies *ties) {
    sg_graph_free(ties->incoming);
    g_free(ties->strength);
    g_free(ties->depths);
    g_free(ties->parents);
}

/* Puts `tie` in its place among `count` others, if it has one, and returns the new count. */
static uint32_t rank(const float *strength, SgTie tie, SgTie *ranked, uint32_t count,
                     uint32_t room) {
    if (count == room && strength[tie.edge] <= strength[ranked[count - 1].edge])
        return count;
    for (uint32_t i = 0; i < count; i++)
        if (ranked[i].other == tie.other)
            return count;
    uint32_t place = MIN(count, room - 1);
    for (; place > 0 && strength[ranked[place - 1].edge] < strength[tie.edge]; place--)
        ranked[place] = ranked[place - 1];
    ranked[place] = tie;
    return MIN(count + 1, room);
}

/* Incoming links go first: of a returned link, the half that leads to the node is the one named. */
uint32_t sg_ties_strongest(const SgTies *ties, uint32_t node, SgTie *strongest, uint32_t room) {
    const SgGraph *graph = ties->graph;
    uint32_t count = 0;
    for (uint32_t in = ties->incoming->first[node]; in < ties->incoming->first[node + 1]; in++)
        count = rank(ties->strength, incoming_tie(ties, in), strongest, count, room);
    for (uint32_t edge = graph->first[node]; edge < graph->first[node + 1]; edge++)
        count = rank(ties->strength, (SgTie){graph->target[edge], edge}, strongest, count, room);
    return count;
}
