/* A link has the strength 1 / (inlinks of its target × √ outlinks of its source). A reciprocal one
 * has the sum of both directions, times a factor. */
#include "viz/layout/link_strength.h"

#include "base/large_array.h"

#include <math.h>

/* Without it, the share of neighbours in a page's own folder on Python's documentation falls from
 * 0.91 to 0.88. */
#define RECIPROCAL_FACTOR 4.0F

static SgGraph *incoming_edges(const SgGraph *graph) {
    g_autofree uint32_t *numbers = sg_new_large(uint32_t, (size_t)graph->edge_count + 1);
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        numbers[edge] = edge;
    return sg_graph_new_reversed(graph, numbers);
}

static SgIncidentEdge incoming_link(const SgLinkStrengths *links, uint32_t index) {
    return (SgIncidentEdge){links->incoming->target[index], links->incoming->weight[index]};
}

static void set_base_strengths(SgLinkStrengths *links, uint32_t v) {
    const SgGraph *graph = links->graph;
    float outlink_discount = sqrtf((float)sg_graph_outdegree(graph, v));
    for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++) {
        float inlinks = (float)sg_graph_outdegree(links->incoming, graph->target[edge]);
        links->strength[edge] = 1 / (inlinks * outlink_discount);
    }
}

/* Both adjacency lists are sorted, so one merge pass finds the reciprocal links. */
static void boost_reciprocal_links(SgLinkStrengths *links, uint32_t v) {
    const SgGraph *graph = links->graph;
    uint32_t out = graph->first[v];
    uint32_t in = links->incoming->first[v];
    while (out < graph->first[v + 1] && in < links->incoming->first[v + 1]) {
        SgIncidentEdge back = incoming_link(links, in);
        uint32_t target = graph->target[out];
        if (target == back.other && target > v)
            links->strength[out] = links->strength[back.edge] =
                RECIPROCAL_FACTOR * (links->strength[out] + links->strength[back.edge]);
        out += target <= back.other;
        in += back.other <= target;
    }
}

static void choose_parent(SgLinkStrengths *links, uint32_t v) {
    SgIncidentEdge parent = {SG_NONE, SG_NONE};
    float strongest = 0;
    for (uint32_t in = links->incoming->first[v]; in < links->incoming->first[v + 1]; in++) {
        SgIncidentEdge link = incoming_link(links, in);
        uint32_t depth = links->depths[link.other];
        if (depth != SG_NONE && depth + 1 == links->depths[v] &&
            links->strength[link.edge] > strongest) {
            strongest = links->strength[link.edge];
            parent = link;
        }
    }
    links->parents[v] = parent;
}

SgLinkStrengths sg_link_strengths_of(const SgGraph *graph, uint32_t start) {
    SgLinkStrengths links = {
        .graph = graph,
        .incoming = incoming_edges(graph),
        .strength = sg_new_large0(float, (size_t)graph->edge_count + 1),
        .depths = sg_graph_depths(graph, start, NULL),
        .parents = g_new(SgIncidentEdge, graph->node_count),
    };
    for (uint32_t v = 0; v < graph->node_count; v++)
        set_base_strengths(&links, v);
    for (uint32_t v = 0; v < graph->node_count; v++)
        boost_reciprocal_links(&links, v);
    for (uint32_t v = 0; v < graph->node_count; v++)
        choose_parent(&links, v);
    return links;
}

void sg_link_strengths_clear(SgLinkStrengths *links) {
    sg_graph_free(links->incoming);
    g_free(links->strength);
    g_free(links->depths);
    g_free(links->parents);
}

/* Inserts `link` into the `count` links of `ranked` if it is strong enough, and returns the new
 * count. */
static uint32_t insert_ranked(const float *strength, SgIncidentEdge link, SgIncidentEdge *ranked,
                              uint32_t count, uint32_t capacity) {
    if (count == capacity && strength[link.edge] <= strength[ranked[count - 1].edge])
        return count;
    for (uint32_t i = 0; i < count; i++)
        if (ranked[i].other == link.other)
            return count;
    uint32_t index = MIN(count, capacity - 1);
    for (; index > 0 && strength[ranked[index - 1].edge] < strength[link.edge]; index--)
        ranked[index] = ranked[index - 1];
    ranked[index] = link;
    return MIN(count + 1, capacity);
}

/* Incoming links go first, so a reciprocal link is represented by its edge into the node. */
uint32_t sg_strongest_links(const SgLinkStrengths *links, uint32_t node, SgIncidentEdge *strongest,
                            uint32_t capacity) {
    const SgGraph *graph = links->graph;
    uint32_t count = 0;
    for (uint32_t in = links->incoming->first[node]; in < links->incoming->first[node + 1]; in++)
        count =
            insert_ranked(links->strength, incoming_link(links, in), strongest, count, capacity);
    for (uint32_t edge = graph->first[node]; edge < graph->first[node + 1]; edge++)
        count = insert_ranked(links->strength, (SgIncidentEdge){graph->target[edge], edge},
                              strongest, count, capacity);
    return count;
}
