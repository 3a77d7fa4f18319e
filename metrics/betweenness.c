/* Brandes's algorithm (2001), for eight sources at once, each in one lane of a vector. Shortest
 * paths are counted outwards level by level, and then the dependencies are accumulated backwards.
 * Each step between two levels pushes or pulls, whichever reads fewer edges (Beamer et al., 2012).
 * On a site with menus that skips most of the graph. */
#include "metrics/betweenness.h"

#include "base/error.h"
#include "base/parallel.h"
#include "metrics/sample.h"

#include <string.h>

enum { LANES = 8, SAMPLE_SIZE = 1024, BYTES_PER_NODE = 288, MEMORY_BUDGET = 1 << 30 };

static const double STEPS_PER_NODE = 10;
static const double MAX_EXACT_STEPS = 2.5e10;

typedef double Lanes __attribute__((vector_size(LANES * sizeof(double))));

/* A node on one level, with a bit for each source that has it there. */
typedef struct {
    uint32_t node;
    uint8_t lanes;
} Visit;

typedef struct {
    Visit *begin, *end;
} Level;

/* One worker's memory. The arrays are by node, but for `receivers` and `visits`. */
typedef struct {
    Lanes *paths;      /* The number of shortest paths from each source. */
    Lanes *flow;       /* What the node sends in this step. */
    Lanes *sums;       /* What it has received in this step. */
    uint8_t *sending;  /* The lanes in use in `flow`. */
    uint8_t *received; /* The lanes in use in `sums`. */
    uint8_t *needed;   /* The lanes in which it accepts flow. */
    uint32_t *receivers;
    uint32_t receiver_count;
    Visit *visits;
    GArray *levels;
    uint64_t *scores; /* In fixed point, so that the order of batches changes no digit. */
    bool overflowed;
} Worker;

typedef struct {
    const SgGraph *graph;
    const SgGraph *reversed;
    const uint32_t *sources;
    uint32_t source_count;
    double unit; /* A score of 1 in fixed point. */
    Worker *workers;
} Search;

static void worker_init(Worker *worker, size_t node_count) {
    *worker = (Worker){
        .paths = g_aligned_alloc0(node_count, sizeof(Lanes), sizeof(Lanes)),
        .flow = g_aligned_alloc0(node_count, sizeof(Lanes), sizeof(Lanes)),
        .sums = g_aligned_alloc0(node_count, sizeof(Lanes), sizeof(Lanes)),
        .sending = g_new0(uint8_t, node_count),
        .received = g_new0(uint8_t, node_count),
        .needed = g_new0(uint8_t, node_count),
        .receivers = g_new(uint32_t, node_count),
        .visits = g_new(Visit, node_count * LANES),
        .levels = g_array_new(FALSE, FALSE, sizeof(Level)),
        .scores = g_new0(uint64_t, node_count),
    };
}

static void worker_clear(Worker *worker) {
    g_aligned_free(worker->paths);
    g_aligned_free(worker->flow);
    g_aligned_free(worker->sums);
    g_free(worker->sending);
    g_free(worker->received);
    g_free(worker->needed);
    g_free(worker->receivers);
    g_free(worker->visits);
    g_array_unref(worker->levels);
    g_free(worker->scores);
}

static uint64_t edges_of(const SgGraph *graph, Level level) {
    uint64_t count = 0;
    for (const Visit *visit = level.begin; visit < level.end; visit++)
        count += sg_graph_outdegree(graph, visit->node);
    return count;
}

/* The nodes of `level` send their flow along their edges. */
static void push(Worker *worker, const SgGraph *graph, Level level) {
    Worker w = *worker; /* A copy, so that stores of bytes do not force its fields to be reread. */
    const uint32_t *targets = graph->target;
    for (const Visit *visit = level.begin; visit < level.end; visit++) {
        Visit sender = *visit;
        Lanes flow = w.flow[sender.node];
        uint32_t end = graph->first[sender.node + 1];
        for (uint32_t edge = graph->first[sender.node]; edge < end; edge++) {
            uint32_t target = targets[edge];
            if (!(sender.lanes & w.needed[target]))
                continue;
            if (!w.received[target])
                w.receivers[w.receiver_count++] = target;
            w.received[target] |= sender.lanes;
            w.sums[target] += flow;
        }
    }
    worker->receiver_count = w.receiver_count;
}

/* `node` collects the flow at the ends of its edges. */
static void pull(Worker *worker, const SgGraph *graph, uint32_t node) {
    Lanes sum = {0};
    uint8_t received = 0;
    for (uint32_t edge = graph->first[node]; edge < graph->first[node + 1]; edge++) {
        uint32_t other = graph->target[edge];
        if (worker->sending[other] & worker->needed[node]) {
            received |= worker->sending[other];
            sum += worker->flow[other];
        }
    }
    if (received) {
        worker->receivers[worker->receiver_count++] = node;
        worker->received[node] = received;
        worker->sums[node] = sum;
    }
}

static void stop_sending(Worker *worker, Level level) {
    for (const Visit *visit = level.begin; visit < level.end; visit++)
        worker->sending[visit->node] = 0;
}

static void end_step(Worker *worker) {
    for (uint32_t i = 0; i < worker->receiver_count; i++) {
        worker->sums[worker->receivers[i]] = (Lanes){0};
        worker->received[worker->receivers[i]] = 0;
    }
    worker->receiver_count = 0;
}

/* Makes the receivers the level that begins at `begin`. Lowers `pull_cost` by the edges into the
 * nodes that all sources have now reached. */
static Level finish_level(Worker *worker, const Search *search, Visit *begin, uint64_t *pull_cost) {
    for (uint32_t i = 0; i < worker->receiver_count; i++) {
        uint32_t node = worker->receivers[i];
        uint8_t lanes = worker->received[node] & worker->needed[node];
        begin[i] = (Visit){node, lanes};
        worker->sending[node] = lanes;
        worker->needed[node] &= (uint8_t)~lanes;
        if (!worker->needed[node])
            *pull_cost -= sg_graph_outdegree(search->reversed, node);
        worker->flow[node] = (Lanes){0};
        for (unsigned rest = lanes; rest; rest &= rest - 1) {
            int lane = __builtin_ctz(rest);
            worker->flow[node][lane] = worker->paths[node][lane] = worker->sums[node][lane];
        }
    }
    Level level = {begin, begin + worker->receiver_count};
    end_step(worker);
    return level;
}

static void count_paths(Worker *worker, const Search *search, const uint32_t *sources,
                        uint32_t count) {
    const SgGraph *graph = search->graph;
    memset(worker->needed, (1 << count) - 1, graph->node_count);
    for (uint32_t lane = 0; lane < count; lane++) {
        worker->receivers[worker->receiver_count++] = sources[lane];
        worker->received[sources[lane]] = (uint8_t)(1 << lane);
        worker->sums[sources[lane]][lane] = 1;
    }
    uint64_t pull_cost = (uint64_t)graph->node_count + graph->edge_count;
    g_array_set_size(worker->levels, 0);
    for (Level level = {.end = worker->visits}; worker->receiver_count > 0;) {
        level = finish_level(worker, search, level.end, &pull_cost);
        g_array_append_val(worker->levels, level);
        bool pulls = pull_cost < edges_of(graph, level);
        if (!pulls)
            push(worker, graph, level);
        for (uint32_t node = 0; pulls && node < graph->node_count; node++)
            if (worker->needed[node])
                pull(worker, search->reversed, node);
        stop_sending(worker, level);
    }
}

/* Adds the node's dependency to its score, and sets the flow that it passes back to its
 * predecessors. */
static void accumulate_node(Worker *worker, const Search *search, Visit visit) {
    uint32_t node = visit.node;
    double score = 0;
    worker->flow[node] = (Lanes){0};
    for (unsigned rest = visit.lanes; rest; rest &= rest - 1) {
        int lane = __builtin_ctz(rest);
        score += worker->paths[node][lane] * worker->sums[node][lane];
        worker->flow[node][lane] = 1 / worker->paths[node][lane] + worker->sums[node][lane];
    }
    if (isfinite(score))
        worker->scores[node] += (uint64_t)(int64_t)(score * search->unit + 0.5);
    else
        worker->overflowed = true;
    worker->sending[node] = visit.lanes;
    worker->needed[node] = 0;
}

static void accumulate_dependencies(Worker *worker, const Search *search) {
    memset(worker->needed, 0, search->graph->node_count);
    Level outer = {0};
    for (uint32_t depth = worker->levels->len - 1; depth > 0; depth--) {
        Level level = g_array_index(worker->levels, Level, depth);
        bool pulls = edges_of(search->graph, level) < edges_of(search->reversed, outer);
        for (const Visit *visit = level.begin; visit < level.end; visit++) {
            worker->needed[visit->node] = visit->lanes;
            if (pulls)
                pull(worker, search->graph, visit->node);
        }
        if (!pulls)
            push(worker, search->reversed, outer);
        stop_sending(worker, outer);
        for (const Visit *visit = level.begin; visit < level.end; visit++)
            accumulate_node(worker, search, *visit);
        end_step(worker);
        outer = level;
    }
    stop_sending(worker, outer);
}

static void search_batch(size_t batch, unsigned number, void *data) {
    const Search *search = data;
    Worker worker = search->workers[number]; /* A copy shares no cache line with another's. */
    if (!worker.scores)
        worker_init(&worker, search->graph->node_count);
    uint32_t first = (uint32_t)batch * LANES;
    count_paths(&worker, search, search->sources + first, MIN(LANES, search->source_count - first));
    accumulate_dependencies(&worker, search);
    search->workers[number] = worker;
}

uint32_t sg_betweenness_sources(const SgGraph *graph) {
    double steps = graph->node_count * (STEPS_PER_NODE * graph->node_count + graph->edge_count);
    return steps <= MAX_EXACT_STEPS ? graph->node_count : MIN(SAMPLE_SIZE, graph->node_count);
}

bool sg_add_betweenness(const SgGraph *graph, uint32_t sources, unsigned threads, SgTable *nodes,
                        GError **error) {
    size_t count = graph->node_count;
    unsigned worker_count =
        (unsigned)CLAMP(MEMORY_BUDGET / (count + 1) / BYTES_PER_NODE, 1, sg_thread_count(threads));
    const SgGraph *reversed = sg_graph_reversed(graph);
    g_autofree uint32_t *sample = sg_sample_nodes(graph->node_count, sources);
    g_autofree Worker *workers = g_new0(Worker, worker_count);
    double unit = ldexp(1, 61 - ilogb((double)count * sources + 1));
    Search search = {graph, reversed, sample, sources, unit, workers};
    sg_parallel_for(((size_t)sources + LANES - 1) / LANES, worker_count, search_batch, &search);

    g_autofree uint64_t *scores = g_new0(uint64_t, count + 1);
    bool overflowed = false;
    for (Worker *worker = workers; worker < workers + worker_count; worker++) {
        if (!worker->scores)
            continue;
        for (size_t v = 0; v < count; v++)
            scores[v] += worker->scores[v];
        overflowed |= worker->overflowed;
        worker_clear(worker);
    }
    if (overflowed)
        return sg_fail(error, "cannot compute betweenness: two pages have over 1e308 shortest "
                              "paths between them; choose a part of the graph with `only`");
    SgCell *cells = sg_table_add(nodes, "betweenness", SG_REAL);
    for (size_t v = 0; v < count; v++)
        cells[v].real = (double)scores[v] / unit * ((double)count / sources);
    return true;
}
