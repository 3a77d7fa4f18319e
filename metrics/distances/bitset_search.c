#include "metrics/distances/bitset_search.h"

#include "base/large_array.h"
#include "base/parallel.h"

#include <string.h>

enum {
    CACHE_LINE = 64,
    MAX_RUNS = 512 / SG_NARROWEST_BITSET,
    CACHE_SIZE = 4 << 20,    /* Larger arrays of bit sets are prefetched. */
    EDGES_AHEAD = 64,        /* The prefetch distance. */
    PUSH_PENALTY = 3,        /* A push writes where a pull only reads. */
    SCATTER_PENALTY = 4,     /* Of emptying sets one by one, against all at once. */
    MEMORY_BUDGET = 1 << 30, /* For the bit sets of all workers. */
};

typedef struct {
    uint32_t *nodes;
    uint32_t count;
} NodeList;

/* One worker's memory. Between sweeps its arrays by node are all zero. */
typedef struct {
    const SgGraph *graph;
    const SgGraph *reversed;
    void *reached;           /* By node, the set of targets that it is known to reach. */
    void *frontier;          /* Those found in the last step. */
    void *next;              /* Those found in this step. */
    uint16_t *reached_count; /* By node, the size of `reached`. */
    bool *is_candidate;      /* By node. */
    uint32_t *candidates;
    NodeList active;      /* The nodes whose `frontier` is not empty. */
    NodeList next_active; /* Likewise for `next`. */
    NodeList visited;     /* Likewise for `reached`. */
    uint32_t target_count;
    uint64_t pairs;     /* Found in this step. */
    uint64_t push_cost; /* The edges into the active nodes. */
    uint64_t pull_cost; /* All nodes, and the edges out of those that still miss a target. */
    uint32_t distance;  /* Of this step. */
    GArray *histogram;
    SgPathSum *by_node; /* Or NULL. */
    bool sums_runs;
    SgPathSum by_run[MAX_RUNS];
} Sweep;

static inline bool fits_cache(const Sweep *sweep, size_t set_size) {
    return sweep->graph->node_count * set_size < CACHE_SIZE;
}

static void add_pairs(GArray *histogram, uint32_t index, uint64_t pairs) {
    if (index >= histogram->len)
        g_array_set_size(histogram, index + 1);
    g_array_index(histogram, uint64_t, index) += pairs;
}

static inline void add_paths(SgPathSum *sum, uint64_t pairs, uint64_t length) {
    sum->pairs += pairs;
    sum->length += length;
}

/* Records that `node` has found `count` more targets, all at the distance of this step. */
static inline void record(Sweep *sweep, uint32_t node, unsigned count) {
    if (sweep->reached_count[node] == 0)
        sweep->visited.nodes[sweep->visited.count++] = node;
    sweep->reached_count[node] = (uint16_t)(sweep->reached_count[node] + count);
    if (sweep->reached_count[node] == sweep->target_count)
        sweep->pull_cost -= sg_graph_outdegree(sweep->graph, node);
    sweep->push_cost += sg_graph_outdegree(sweep->reversed, node);
    sweep->next_active.nodes[sweep->next_active.count++] = node;
    sweep->pairs += count;
    if (sweep->by_node && sweep->distance > 0)
        add_paths(&sweep->by_node[node], count, (uint64_t)count * sweep->distance);
}

/* What was next becomes the frontier. The old frontier must be empty by now. */
static inline void start_step(Sweep *sweep) {
    void *emptied = sweep->frontier;
    sweep->frontier = sweep->next;
    sweep->next = emptied;
    NodeList cleared = {sweep->active.nodes, 0};
    sweep->active = sweep->next_active;
    sweep->next_active = cleared;
    sweep->distance++;
    sweep->pairs = 0;
    sweep->push_cost = 0;
}

#define WIDTH 128
#define INSTRUCTIONS
#include "metrics/distances/bitset_sweep.h"

#ifdef __x86_64__
#define WIDTH 256
#define INSTRUCTIONS __attribute__((target("avx2,popcnt")))
#include "metrics/distances/bitset_sweep.h"

#define WIDTH 512
#define INSTRUCTIONS __attribute__((target("avx512f,popcnt")))
#include "metrics/distances/bitset_sweep.h"
#endif

unsigned sg_widest_bitset(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return 512;
    if (__builtin_cpu_supports("avx2"))
        return 256;
#endif
    return SG_NARROWEST_BITSET;
}

typedef void (*SweepFunction)(Sweep *memory, const uint32_t *targets, uint32_t target_count);

static SweepFunction sweep_function(unsigned width) {
    switch (width) {
#ifdef __x86_64__
    case 512:
        return sweep_512;
    case 256:
        return sweep_256;
#endif
    default:
        return sweep_128;
    }
}

typedef struct {
    const SgGraph *graph;
    const SgGraph *reversed;
    SgBitsetOptions options; /* With targets. */
    Sweep *sweeps;           /* One for each worker, made by its first batch. */
} Search;

static void *new_bit_sets(size_t count, unsigned width) {
    size_t size = count * (width / 8);
    void *sets = sg_on_huge_pages(g_aligned_alloc(size + 1, 1, CACHE_LINE), size);
    return memset(sets, 0, size);
}

static void sweep_init(Sweep *sweep, const Search *search) {
    size_t node_count = search->graph->node_count;
    *sweep = (Sweep){
        .graph = search->graph,
        .reversed = search->reversed,
        .reached = new_bit_sets(node_count, search->options.width),
        .frontier = new_bit_sets(node_count, search->options.width),
        .next = new_bit_sets(node_count, search->options.width),
        .reached_count = sg_new_large0(uint16_t, node_count),
        .is_candidate = g_new0(bool, node_count),
        .candidates = sg_new_large(uint32_t, node_count + 1),
        .active.nodes = sg_new_large(uint32_t, node_count),
        .next_active.nodes = sg_new_large(uint32_t, node_count),
        .visited.nodes = sg_new_large(uint32_t, node_count),
        .histogram = g_array_new(FALSE, TRUE, sizeof(uint64_t)),
        .by_node = search->options.by_node ? g_new0(SgPathSum, node_count) : NULL,
        .sums_runs = search->options.by_batch,
    };
}

static void sweep_clear(Sweep *sweep) {
    g_aligned_free(sweep->reached);
    g_aligned_free(sweep->frontier);
    g_aligned_free(sweep->next);
    g_free(sweep->reached_count);
    g_free(sweep->is_candidate);
    g_free(sweep->candidates);
    g_free(sweep->active.nodes);
    g_free(sweep->next_active.nodes);
    g_free(sweep->visited.nodes);
    g_array_unref(sweep->histogram);
    g_free(sweep->by_node);
}

static void search_batch(size_t batch, unsigned worker, void *data) {
    const Search *search = data;
    Sweep *sweep = &search->sweeps[worker];
    if (!sweep->histogram)
        sweep_init(sweep, search);
    uint32_t first = (uint32_t)batch * search->options.width;
    uint32_t count = MIN(search->options.width, search->options.target_count - first);
    sweep_function(search->options.width)(sweep, search->options.targets + first, count);
    for (uint32_t run = 0; sweep->sums_runs && run * SG_NARROWEST_BITSET < count; run++)
        search->options.by_batch[first / SG_NARROWEST_BITSET + run] = sweep->by_run[run];
}

static void take_neighbours(const SgGraph *graph, uint32_t node, bool *taken, NodeList *order,
                            size_t limit) {
    for (uint32_t edge = graph->first[node]; edge < graph->first[node + 1]; edge++) {
        uint32_t neighbour = graph->target[edge];
        if (order->count == limit)
            return;
        if (!taken[neighbour])
            order->nodes[order->count++] = neighbour;
        taken[neighbour] = true;
    }
}

/* Every node, in a new array. Each batch grows outwards from a seed: targets that lie close
 * together are at few distinct distances from any node, whatever the numbering of the graph. */
static uint32_t *batches_of_neighbours(const Search *search) {
    uint32_t node_count = search->graph->node_count;
    g_autofree bool *taken = g_new0(bool, node_count);
    NodeList order = {g_new(uint32_t, node_count), 0};
    for (uint32_t seed = 0; seed < node_count; seed++) {
        if (taken[seed])
            continue;
        size_t batch_end =
            ((size_t)order.count / search->options.width + 1) * search->options.width;
        taken[seed] = true;
        order.nodes[order.count++] = seed;
        for (uint32_t head = order.count - 1; head < order.count; head++) {
            take_neighbours(search->graph, order.nodes[head], taken, &order, batch_end);
            take_neighbours(search->reversed, order.nodes[head], taken, &order, batch_end);
        }
    }
    return order.nodes;
}

static unsigned workers_within_budget(const SgGraph *graph, unsigned width, unsigned threads) {
    size_t bytes_each = 3 * ((size_t)graph->node_count + 1) * (width / 8);
    return (unsigned)CLAMP(MEMORY_BUDGET / bytes_each, 1, sg_thread_count(threads));
}

GArray *sg_bitset_search(const SgGraph *graph, const SgBitsetOptions *options) {
    unsigned workers = workers_within_budget(graph, options->width, options->threads);
    g_autofree Sweep *sweeps = g_new0(Sweep, workers);
    Search search = {graph, sg_graph_reversed(graph), *options, sweeps};
    g_autofree uint32_t *all = options->targets ? NULL : batches_of_neighbours(&search);
    if (!options->targets) {
        search.options.targets = all;
        search.options.target_count = graph->node_count;
    }
    size_t batches = ((size_t)search.options.target_count + options->width - 1) / options->width;
    sg_parallel_for(batches, workers, search_batch, &search);

    GArray *histogram = g_array_new(FALSE, TRUE, sizeof(uint64_t));
    for (Sweep *sweep = sweeps; sweep < sweeps + workers; sweep++) {
        if (!sweep->histogram)
            continue;
        for (uint32_t i = 0; i < sweep->histogram->len; i++)
            add_pairs(histogram, i, g_array_index(sweep->histogram, uint64_t, i));
        for (uint32_t v = 0; options->by_node && v < graph->node_count; v++)
            add_paths(&options->by_node[v], sweep->by_node[v].pairs, sweep->by_node[v].length);
        sweep_clear(sweep);
    }
    return histogram;
}
