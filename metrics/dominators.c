/* The algorithm of Lengauer and Tarjan (1979) with simple path compression, in O(m log n) time.
 * It needs 32 bytes a node, where igraph's needs over 100 for each node and each edge. The tests
 * check that both agree. */
#include "metrics/dominators.h"

#include "base/large_array.h"

#include <string.h>

/* Nodes are numbered in the order of a depth-first search, and all fields hold such numbers. */
typedef struct {
    uint32_t ancestor; /* The parent in the search, until its path is compressed. */
    uint32_t semi;     /* The semidominator. */
    uint32_t label;    /* The node with the least `semi` from here up to just below `ancestor`. */
    uint32_t dominator;
    uint32_t waiting; /* Links the nodes that wait for their semidominator's turn: see settle. */
} Vertex;

typedef struct {
    uint32_t count;    /* Of the nodes in reach. */
    uint32_t *numbers; /* By node; SG_NONE if it is out of reach. */
    uint32_t *nodes;   /* By number. */
    Vertex *vertices;  /* By number. */
    uint32_t *scratch; /* By number: the next edge during the search, and later a path. */
} Search;

static void search_clear(Search *search) {
    g_free(search->numbers);
    g_free(search->nodes);
    g_free(search->vertices);
    g_free(search->scratch);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static uint32_t *new_nones(uint32_t count) {
    size_t size = sizeof(uint32_t) * ((size_t)count + 1);
    return memset(sg_allocate_large(size, 1), 0xFF, size);
}

static uint32_t visit(Search *search, const SgGraph *graph, uint32_t node, uint32_t parent) {
    uint32_t number = search->numbers[node] = search->count++;
    search->nodes[number] = node;
    search->vertices[number] = (Vertex){parent, number, number, .waiting = SG_NONE};
    search->scratch[number] = graph->first[node];
    return number;
}

static Search search_from(const SgGraph *graph, uint32_t start) {
    Search search = {.numbers = new_nones(graph->node_count),
                     .nodes = sg_new_large0(uint32_t, graph->node_count),
                     .vertices = sg_new_large0(Vertex, graph->node_count),
                     .scratch = sg_new_large0(uint32_t, graph->node_count)};
    for (uint32_t at = visit(&search, graph, start, SG_NONE); at != SG_NONE;) {
        uint32_t edge = search.scratch[at]++;
        if (edge == graph->first[search.nodes[at] + 1])
            at = search.vertices[at].ancestor;
        else if (search.numbers[graph->target[edge]] == SG_NONE)
            at = visit(&search, graph, graph->target[edge], at);
    }
    return search;
}

/* Of `from` and its ancestors that are numbered above `limit`, the one with the least `semi`. */
static uint32_t least_above(const Search *search, uint32_t from, uint32_t limit) {
    Vertex *vertices = search->vertices;
    uint32_t length = 0;
    for (uint32_t at = from; vertices[at].ancestor > limit; at = vertices[at].ancestor)
        search->scratch[length++] = at;
    while (length > 0) {
        Vertex *vertex = &vertices[search->scratch[--length]];
        const Vertex *ancestor = &vertices[vertex->ancestor];
        if (vertices[ancestor->label].semi < vertices[vertex->label].semi)
            vertex->label = ancestor->label;
        vertex->ancestor = ancestor->ancestor;
    }
    return vertices[from].label;
}

/* Gives each node whose semidominator is `semi` its dominator, or a node that has the same. */
static void settle(const Search *search, uint32_t semi) {
    Vertex *vertices = search->vertices;
    for (uint32_t at = vertices[semi].waiting; at != SG_NONE; at = vertices[at].waiting) {
        uint32_t least = least_above(search, at, semi);
        vertices[at].dominator = vertices[least].semi < semi ? least : semi;
    }
}

static void find_semidominator(const Search *search, const SgGraph *reversed, uint32_t number) {
    Vertex *vertices = search->vertices;
    uint32_t node = search->nodes[number], semi = number;
    for (uint32_t edge = reversed->first[node]; edge < reversed->first[node + 1]; edge++) {
        uint32_t source = search->numbers[reversed->target[edge]];
        if (source < number)
            semi = MIN(semi, source);
        else if (source != SG_NONE)
            semi = MIN(semi, vertices[least_above(search, source, number)].semi);
    }
    vertices[number].semi = semi;
    vertices[number].waiting = vertices[semi].waiting;
    vertices[semi].waiting = number;
}

/* The next nodes' turns need their predecessors, the numbers of those, and then their vertices. */
SG_PREFETCHER void prefetch_predecessors(const Search *search, const SgGraph *reversed,
                                         uint32_t number) {
    sg_graph_prefetch_edges(reversed, search->nodes + number, search->nodes);
    if (number < 2)
        return;
    const uint32_t *far = &reversed->first[search->nodes[number - 2]];
    for (uint32_t edge = far[0]; edge < far[1]; edge++)
        __builtin_prefetch(&search->numbers[reversed->target[edge]]);
    const uint32_t *near = &reversed->first[search->nodes[number - 1]];
    for (uint32_t edge = near[0]; edge < near[1]; edge++)
        __builtin_prefetch(
            &search->vertices[MIN(search->numbers[reversed->target[edge]], search->count - 1)]);
}

uint32_t *sg_dominators(const SgGraph *graph, uint32_t start) {
    uint32_t *dominators = new_nones(graph->node_count);
    if (start == SG_NONE)
        return dominators;
    const SgGraph *reversed = sg_graph_reversed(graph);
    g_auto(Search) search = search_from(graph, start);
    for (uint32_t number = search.count - 1; number > 0; number--) {
        prefetch_predecessors(&search, reversed, number);
        settle(&search, number);
        find_semidominator(&search, reversed, number);
    }
    settle(&search, 0);
    for (uint32_t number = 1; number < search.count; number++) {
        Vertex *vertex = &search.vertices[number];
        if (vertex->dominator != vertex->semi)
            vertex->dominator = search.vertices[vertex->dominator].dominator;
        dominators[search.nodes[number]] = search.nodes[vertex->dominator];
    }
    return dominators;
}
