#include "graph/graph.h"

#include "base/large_array.h"

#include <string.h>

enum { SHORT_ROW = 64 };

/* A counting sort in three steps: count row v in first[v + 2]; make first[v + 1] its next free
 * place; place the edges, which leaves `first` right. */
static SgGraph *start_counting(uint32_t node_count) {
    SgGraph *graph = g_new0(SgGraph, 1);
    graph->node_count = node_count;
    graph->first = sg_new_large0(uint32_t, (size_t)node_count + 2);
    return graph;
}

static void start_placing(SgGraph *graph, bool has_weights) {
    for (size_t v = 0; v < graph->node_count; v++)
        graph->first[v + 2] += graph->first[v + 1];
    graph->edge_count = graph->first[graph->node_count + 1];
    graph->target = sg_new_large0(uint32_t, (size_t)graph->edge_count + 1);
    if (has_weights)
        graph->weight = sg_new_large0(uint32_t, (size_t)graph->edge_count + 1);
}

static void place(SgGraph *graph, uint32_t source, uint32_t target, uint32_t weight) {
    uint32_t edge = graph->first[source + 1]++;
    graph->target[edge] = target;
    if (graph->weight)
        graph->weight[edge] = weight;
}

static void shrink(SgGraph *graph, uint32_t edge_count) {
    graph->edge_count = edge_count;
    graph->target = g_renew(uint32_t, graph->target, (size_t)edge_count + 1);
    graph->weight = g_renew(uint32_t, graph->weight, (size_t)edge_count + 1);
}

static void merge_parallel_edges(SgGraph *graph) {
    uint32_t kept = 0;
    for (uint32_t v = 0, edge = 0; v < graph->node_count; v++) {
        for (; edge < graph->first[v + 1]; edge++) {
            if (kept > graph->first[v] && graph->target[kept - 1] == graph->target[edge]) {
                uint64_t sum = (uint64_t)graph->weight[kept - 1] + graph->weight[edge];
                graph->weight[kept - 1] = (uint32_t)MIN(sum, UINT32_MAX);
                continue;
            }
            graph->target[kept] = graph->target[edge];
            graph->weight[kept++] = graph->weight[edge];
        }
        graph->first[v + 1] = kept;
    }
    shrink(graph, kept);
}

/* Room for the edges of the longest row. */
typedef struct {
    uint32_t *target;
    uint32_t *weight;
} Row;

static void copy_row(Row to, Row from, uint32_t length) {
    memcpy(to.target, from.target, sizeof *to.target * length);
    memcpy(to.weight, from.weight, sizeof *to.weight * length);
}

/* Each edge's place is the number of those that belong before it. That takes quadratic time, but
 * has no branch to mispredict, and compiles to vector instructions. */
static void sort_short_row(Row row, uint32_t length, Row spare) {
    copy_row(spare, row, length);
    uint8_t equals[SHORT_ROW] = {0}; /* By place: the edges so far with that target. */
    for (uint32_t i = 0; i < length; i++) {
        uint32_t smaller = 0;
        for (uint32_t k = 0; k < length; k++)
            smaller += spare.target[k] < spare.target[i];
        uint32_t place = smaller + equals[smaller]++;
        row.target[place] = spare.target[i];
        row.weight[place] = spare.weight[i];
    }
}

/* A radix sort. */
static void sort_long_row(Row row, uint32_t length, Row spare, uint32_t node_count) {
    enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };
    for (unsigned shift = 0; shift < g_bit_storage(node_count); shift += DIGIT_BITS) {
        copy_row(spare, row, length);
        uint32_t next[DIGITS + 1] = {0};
        for (uint32_t i = 0; i < length; i++)
            next[(spare.target[i] >> shift) % DIGITS + 1]++;
        for (unsigned digit = 0; digit < DIGITS; digit++)
            next[digit + 1] += next[digit];
        for (uint32_t i = 0; i < length; i++) {
            uint32_t place = next[(spare.target[i] >> shift) % DIGITS]++;
            row.target[place] = spare.target[i];
            row.weight[place] = spare.weight[i];
        }
    }
}

/* Row by row, since a row fits the cache and a sort of all edges by target would not. */
static SgGraph *sort_and_merge_rows(SgGraph *graph) {
    uint32_t longest = 0;
    for (uint32_t v = 0; v < graph->node_count; v++)
        longest = MAX(longest, sg_graph_outdegree(graph, v));
    g_autofree uint32_t *room = g_new(uint32_t, 2 * (size_t)longest + 1);
    Row spare = {room, room + longest};
    for (uint32_t v = 0; v < graph->node_count; v++) {
        Row row = {graph->target + graph->first[v], graph->weight + graph->first[v]};
        uint32_t length = sg_graph_outdegree(graph, v);
        if (length <= SHORT_ROW)
            sort_short_row(row, length, spare);
        else
            sort_long_row(row, length, spare, graph->node_count);
    }
    merge_parallel_edges(graph);
    return graph;
}

static SgGraph *empty_rows(uint32_t node_count, const SgEdge *edges, size_t edge_count) {
    SgGraph *graph = start_counting(node_count);
    for (size_t i = 0; i < edge_count; i++)
        graph->first[edges[i].source + 2] += edges[i].source != edges[i].target;
    start_placing(graph, true);
    return graph;
}

static void place_edges(SgGraph *graph, const SgEdge *edges, size_t first, size_t end) {
    for (size_t i = first; i < end; i++)
        if (edges[i].source != edges[i].target)
            place(graph, edges[i].source, edges[i].target, edges[i].weight);
}

SgGraph *sg_graph_new(uint32_t node_count, const SgEdge *edges, size_t edge_count) {
    SgGraph *graph = empty_rows(node_count, edges, edge_count);
    place_edges(graph, edges, 0, edge_count);
    return sort_and_merge_rows(graph);
}

/* From the end, so that the list shrinks while the rows fill. */
SgGraph *sg_graph_new_taking_edges(uint32_t node_count, SgEdge *edges, size_t edge_count) {
    enum { EDGES_PER_RELEASE = 1 << 20 };
    SgGraph *graph = empty_rows(node_count, edges, edge_count);
    for (; edge_count > EDGES_PER_RELEASE; edge_count -= EDGES_PER_RELEASE) {
        place_edges(graph, edges, edge_count - EDGES_PER_RELEASE, edge_count);
        edges = g_renew(SgEdge, edges, edge_count - EDGES_PER_RELEASE);
    }
    place_edges(graph, edges, 0, edge_count);
    g_free(edges);
    return sort_and_merge_rows(graph);
}

void sg_graph_free(SgGraph *graph) {
    if (!graph)
        return;
    if (!graph->is_owned_by_reversed)
        sg_graph_free(graph->reversed);
    g_free(graph->first);
    g_free(graph->target);
    g_free(graph->weight);
    g_free(graph);
}

/* For the transpose: a row's next free place, and for a nearer edge what lies there. */
SG_PREFETCHER void prefetch_places(const SgGraph *reversed, const uint32_t *targets) {
    __builtin_prefetch(&reversed->first[targets[2 * (size_t)SG_PREFETCH_AHEAD] + 1]);
    uint32_t edge = reversed->first[targets[SG_PREFETCH_AHEAD] + 1];
    __builtin_prefetch(&reversed->target[edge]);
    if (reversed->weight)
        __builtin_prefetch(&reversed->weight[edge]);
}

SgGraph *sg_graph_new_reversed(const SgGraph *graph, const uint32_t *weights) {
    SgGraph *reversed = start_counting(graph->node_count);
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        reversed->first[graph->target[edge] + 2]++;
    start_placing(reversed, weights != NULL);
    for (uint32_t v = 0; v < graph->node_count; v++) {
        for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++) {
            if (graph->edge_count - edge > 2 * SG_PREFETCH_AHEAD)
                prefetch_places(reversed, graph->target + edge);
            place(reversed, graph->target[edge], v, weights ? weights[edge] : 0);
        }
    }
    return reversed;
}

void sg_graph_forget_reversed(SgGraph *graph) {
    if (!graph->is_owned_by_reversed)
        g_clear_pointer(&graph->reversed, sg_graph_free);
}

const SgGraph *sg_graph_reversed(const SgGraph *graph) {
    SgGraph *owner = (SgGraph *)graph;
    if (g_once_init_enter(&owner->reversed)) {
        SgGraph *reversed = sg_graph_new_reversed(graph, NULL);
        reversed->reversed = owner;
        reversed->is_owned_by_reversed = true;
        g_once_init_leave(&owner->reversed, reversed);
    }
    return graph->reversed;
}

/* Each row is a merge of two that are sorted. */
SgGraph *sg_graph_undirected(const SgGraph *graph) {
    g_autoptr(SgGraph) reversed = sg_graph_new_reversed(graph, graph->weight);
    SgGraph *both = start_counting(graph->node_count);
    for (uint32_t v = 0; v < graph->node_count; v++)
        both->first[v + 2] = sg_graph_outdegree(graph, v) + sg_graph_outdegree(reversed, v);
    start_placing(both, true);
    for (uint32_t v = 0, out = 0, in = 0; v < graph->node_count; v++) {
        uint32_t out_end = graph->first[v + 1], in_end = reversed->first[v + 1];
        while (out < out_end || in < in_end) {
            bool takes_out =
                in == in_end || (out < out_end && graph->target[out] < reversed->target[in]);
            const SgGraph *side = takes_out ? graph : reversed;
            uint32_t edge = takes_out ? out++ : in++;
            place(both, v, side->target[edge], side->weight[edge]);
        }
    }
    merge_parallel_edges(both);
    return both;
}

SgGraph *sg_graph_contract(const SgGraph *graph, const uint32_t *map, uint32_t node_count,
                           const uint32_t *weights) {
    SgEdge *edges = sg_new_large(SgEdge, (size_t)graph->edge_count + 1);
    size_t count = 0;
    for (uint32_t v = 0; v < graph->node_count; v++) {
        if (map[v] == SG_NONE)
            continue;
        for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++) {
            uint32_t target = map[graph->target[edge]];
            if (target != SG_NONE && target != map[v])
                edges[count++] = (SgEdge){map[v], target, weights ? weights[edge] : 1};
        }
    }
    return sg_graph_new_taking_edges(node_count, edges, count);
}

void sg_graph_keep_edges(SgGraph *graph, SgEdgeTest *keeps, const void *data) {
    uint32_t kept = 0;
    for (uint32_t v = 0, edge = 0; v < graph->node_count; v++) {
        for (; edge < graph->first[v + 1]; edge++) {
            graph->target[kept] = graph->target[edge];
            graph->weight[kept] = graph->weight[edge];
            kept += keeps(v, graph->target[edge], data);
        }
        graph->first[v + 1] = kept;
    }
    shrink(graph, kept);
}

uint32_t sg_graph_find_edge(const SgGraph *graph, uint32_t source, uint32_t target) {
    uint32_t low = graph->first[source];
    uint32_t high = graph->first[source + 1];
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (graph->target[middle] == target)
            return middle;
        if (graph->target[middle] < target)
            low = middle + 1;
        else
            high = middle;
    }
    return SG_NONE;
}

uint32_t sg_graph_best_connected_node(const SgGraph *graph) {
    const SgGraph *reversed = sg_graph_reversed(graph);
    uint32_t best = 0;
    uint64_t max_product = 0;
    for (uint32_t v = 0; v < graph->node_count; v++) {
        uint64_t product = (uint64_t)sg_graph_outdegree(reversed, v) * sg_graph_outdegree(graph, v);
        if (product > max_product) {
            max_product = product;
            best = v;
        }
    }
    return best;
}

uint32_t *sg_graph_depths(const SgGraph *graph, uint32_t start, uint32_t *parents) {
    uint32_t *depths = sg_new_large(uint32_t, (size_t)graph->node_count + 1);
    memset(depths, 0xFF, sizeof *depths * graph->node_count);
    if (parents)
        memset(parents, 0xFF, sizeof *parents * graph->node_count);
    if (start >= graph->node_count)
        return depths;

    g_autofree uint32_t *queue = sg_new_large(uint32_t, graph->node_count);
    queue[0] = start;
    depths[start] = 0;
    /* Stop once every node is queued: most pages of a site are on the deepest level. */
    for (uint32_t head = 0, tail = 1; head < tail && tail < graph->node_count; head++) {
        uint32_t v = queue[head];
        sg_graph_prefetch_edges(graph, queue + head, queue + tail);
        for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++) {
            uint32_t next = graph->target[edge];
            if (depths[next] != SG_NONE)
                continue;
            depths[next] = depths[v] + 1;
            queue[tail++] = next;
            if (parents)
                parents[next] = v;
        }
    }
    return depths;
}
