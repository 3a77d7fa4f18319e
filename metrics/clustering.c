/* Each triangle is found once, from its node of lowest degree (Latapy, 2008). igraph does the same
 * on one thread and on two further copies of the graph. The tests check that both agree. */
#include "metrics/clustering.h"

#include "base/large_array.h"
#include "base/parallel.h"

#include <math.h>

enum { NODES_PER_BATCH = 64 };

typedef struct {
    uint8_t *is_neighbour; /* By node; all zero between nodes. */
    uint64_t *triangles;   /* By node. */
} Worker;

typedef struct {
    const SgGraph *oriented;
    Worker *workers;
} TriangleCount;

/* Lists the nodes that `node` links to or from, each once, and returns their number. */
static uint32_t list_neighbours(const SgGraph *graph, uint32_t node, uint32_t *list) {
    const SgGraph *reversed = sg_graph_reversed(graph);
    uint32_t count = 0, in = reversed->first[node], in_end = reversed->first[node + 1];
    for (uint32_t out = graph->first[node]; out < graph->first[node + 1]; out++) {
        while (in < in_end && reversed->target[in] < graph->target[out])
            list[count++] = reversed->target[in++];
        in += in < in_end && reversed->target[in] == graph->target[out];
        list[count++] = graph->target[out];
    }
    while (in < in_end)
        list[count++] = reversed->target[in++];
    return count;
}

/* A new graph without weights, with one edge between any two neighbours: to the one of higher
 * degree. Fills `degrees` with each node's number of neighbours. */
static SgGraph *orient(const SgGraph *graph, uint32_t *degrees) {
    g_autofree uint32_t *list = g_new0(uint32_t, (size_t)graph->node_count + 1);
    for (uint32_t v = 0; v < graph->node_count; v++)
        degrees[v] = list_neighbours(graph, v, list);
    SgGraph *oriented = g_new(SgGraph, 1);
    *oriented = (SgGraph){.node_count = graph->node_count,
                          .first = sg_new_large0(uint32_t, (size_t)graph->node_count + 1),
                          .target = sg_new_large0(uint32_t, (size_t)graph->edge_count + 1)};
    uint32_t kept = 0;
    for (uint32_t v = 0; v < graph->node_count; v++) {
        uint32_t count = list_neighbours(graph, v, list);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t other = oriented->target[kept] = list[i];
            kept += count < degrees[other] + (v < other);
        }
        oriented->first[v + 1] = kept;
    }
    oriented->edge_count = kept;
    return oriented;
}

static void count_from(const SgGraph *graph, uint32_t node, Worker worker) {
    const uint32_t *first = graph->first;
    const uint32_t *targets = graph->target;
    uint32_t begin = first[node], end = first[node + 1];
    for (uint32_t edge = begin; edge < end; edge++)
        worker.is_neighbour[targets[edge]] = 1;
    for (uint32_t edge = begin; edge < end; edge++) {
        sg_graph_prefetch_edges(graph, targets + edge, targets + graph->edge_count);
        uint32_t second = targets[edge];
        uint32_t found = 0;
        for (uint32_t second_edge = first[second], last = first[second + 1]; second_edge < last;
             second_edge++) {
            if (worker.is_neighbour[targets[second_edge]]) {
                worker.triangles[targets[second_edge]]++;
                found++;
            }
        }
        if (found > 0) {
            worker.triangles[node] += found;
            worker.triangles[second] += found;
        }
    }
    for (uint32_t edge = begin; edge < end; edge++)
        worker.is_neighbour[targets[edge]] = 0;
}

static void count_batch(size_t batch, unsigned number, void *data) {
    const TriangleCount *work = data;
    uint32_t count = work->oriented->node_count;
    Worker *worker = &work->workers[number];
    if (!worker->triangles)
        *worker = (Worker){sg_new_large0(uint8_t, count), sg_new_large0(uint64_t, count)};
    for (size_t v = batch * NODES_PER_BATCH; v < MIN((batch + 1) * NODES_PER_BATCH, count); v++)
        count_from(work->oriented, (uint32_t)v, *worker);
}

/* By node, in a new array. */
static uint64_t *count_triangles(const SgGraph *oriented, unsigned threads) {
    threads = sg_thread_count(threads);
    g_autofree Worker *workers = g_new0(Worker, threads);
    size_t batches = ((size_t)oriented->node_count + NODES_PER_BATCH - 1) / NODES_PER_BATCH;
    sg_parallel_for(batches, threads, count_batch, &(TriangleCount){oriented, workers});
    uint64_t *triangles = sg_new_large0(uint64_t, (size_t)oriented->node_count + 1);
    for (Worker *worker = workers; worker < workers + threads; worker++) {
        for (uint32_t v = 0; worker->triangles && v < oriented->node_count; v++)
            triangles[v] += worker->triangles[v];
        g_free(worker->is_neighbour);
        g_free(worker->triangles);
    }
    return triangles;
}

SgClustering sg_clustering_of(const SgGraph *graph, unsigned threads) {
    g_autofree uint32_t *degrees = sg_new_large0(uint32_t, (size_t)graph->node_count + 1);
    g_autoptr(SgGraph) pairs = orient(graph, degrees);
    g_autofree uint64_t *triangles = count_triangles(pairs, threads);

    double sum = 0;
    uint32_t counted = 0;
    for (uint32_t v = 0; v < graph->node_count; v++) {
        if (degrees[v] < 2)
            continue;
        sum += 2 * (double)triangles[v] / degrees[v] / (degrees[v] - 1);
        counted++;
    }
    double mutual_pairs = graph->edge_count - pairs->edge_count;
    return (SgClustering){graph->edge_count > 0 ? 2 * mutual_pairs / graph->edge_count : NAN,
                          counted > 0 ? sum / counted : NAN};
}
