/* One sweep of the bit-set search. bitset_search.c includes this once for each WIDTH, with the
 * INSTRUCTIONS that the width needs, and so gets sweep_128, sweep_256 and sweep_512. */

#define WIDE(name) G_PASTE(name##_, WIDTH)
#define Bits WIDE(Bits)

typedef uint64_t Bits __attribute__((vector_size(WIDTH / 8)));

/* Keeps those of the targets `offered` to `node` that are new to it. */
INSTRUCTIONS static inline void WIDE(merge_targets)(Sweep *sweep, uint32_t node, Bits offered) {
    Bits *reached = sweep->reached;
    Bits *next = sweep->next;
    Bits fresh = offered & ~reached[node];
    next[node] = fresh;
    reached[node] |= fresh;
    unsigned count = 0;
    for (int word = 0; word < WIDTH / 64; word++)
        count += (unsigned)__builtin_popcountll(fresh[word]);
    if (count == 0)
        return;
    record(sweep, node, count);
    for (int word = 0; sweep->sums_runs && sweep->distance > 0 && word < WIDTH / 64; word++) {
        uint64_t pairs = (uint64_t)__builtin_popcountll(fresh[word]);
        add_paths(&sweep->by_run[word * 64 / SG_NARROWEST_BITSET], pairs, pairs * sweep->distance);
    }
}

SG_PREFETCHER void WIDE(prefetch_merge)(const Sweep *sweep, uint32_t node) {
    __builtin_prefetch((const Bits *)sweep->reached + node);
    __builtin_prefetch((const Bits *)sweep->next + node);
    __builtin_prefetch(&sweep->reached_count[node]);
    __builtin_prefetch(&sweep->reversed->first[node]);
}

/* The set of a later node of the list, and the sets that a nearer one adds to. */
SG_PREFETCHER void WIDE(prefetch_push)(const Sweep *sweep, const uint32_t *nodes) {
    const SgGraph *reversed = sweep->reversed;
    __builtin_prefetch((const Bits *)sweep->frontier + nodes[SG_PREFETCH_AHEAD]);
    uint32_t first = reversed->first[nodes[2]];
    uint32_t count = MIN(sg_graph_outdegree(reversed, nodes[2]), EDGES_AHEAD);
    for (uint32_t edge = first; edge < first + count; edge++)
        __builtin_prefetch((const Bits *)sweep->next + reversed->target[edge]);
}

/* A top-down step, for a small frontier: each active node passes its targets to its
 * predecessors. */
INSTRUCTIONS static inline void WIDE(push)(Sweep *sweep) {
    const uint32_t *first = sweep->reversed->first;
    const uint32_t *sources = sweep->reversed->target;
    const Bits *frontier = sweep->frontier;
    Bits *next = sweep->next;
    bool is_large = !fits_cache(sweep, sizeof(Bits));
    uint32_t candidate_count = 0;
    for (uint32_t i = 0; i < sweep->active.count; i++) {
        uint32_t node = sweep->active.nodes[i];
        sg_graph_prefetch_edges(sweep->reversed, sweep->active.nodes + i,
                                sweep->active.nodes + sweep->active.count);
        if (is_large && sweep->active.count - i > SG_PREFETCH_AHEAD)
            WIDE(prefetch_push)(sweep, sweep->active.nodes + i);
        Bits new_targets = frontier[node];
        for (uint32_t edge = first[node], end = first[node + 1]; edge < end; edge++) {
            uint32_t source = sources[edge];
            next[source] |= new_targets;
            sweep->candidates[candidate_count] = source;
            candidate_count += !sweep->is_candidate[source];
            sweep->is_candidate[source] = true;
        }
    }
    for (uint32_t i = 0; i < candidate_count; i++) {
        uint32_t node = sweep->candidates[i];
        if (is_large && candidate_count - i > SG_PREFETCH_AHEAD)
            WIDE(prefetch_merge)(sweep, sweep->candidates[i + SG_PREFETCH_AHEAD]);
        sweep->is_candidate[node] = false;
        WIDE(merge_targets)(sweep, node, next[node]);
    }
}

/* A bottom-up step, for a large frontier: each node that still misses a target reads the frontiers
 * of its successors. */
INSTRUCTIONS static inline void WIDE(pull)(Sweep *sweep) {
    const SgGraph graph = *sweep->graph;
    const Bits *frontier = sweep->frontier;
    uint32_t prefetch_until =
        fits_cache(sweep, sizeof(Bits)) ? 0 : graph.edge_count - MIN(graph.edge_count, EDGES_AHEAD);
    for (uint32_t node = 0; node < graph.node_count; node++) {
        if (sweep->reached_count[node] == sweep->target_count)
            continue;
        Bits offered = {0};
#pragma GCC unroll 4
        for (uint32_t edge = graph.first[node]; edge < graph.first[node + 1]; edge++) {
            if (edge < prefetch_until)
                __builtin_prefetch(&frontier[graph.target[edge + EDGES_AHEAD]]);
            offered |= frontier[graph.target[edge]];
        }
        WIDE(merge_targets)(sweep, node, offered);
    }
}

INSTRUCTIONS static inline void WIDE(empty)(const Sweep *sweep, Bits *sets, NodeList list) {
    if (list.count > sweep->graph->node_count / SCATTER_PENALTY) {
        memset(sets, 0, sizeof *sets * sweep->graph->node_count);
        return;
    }
    for (uint32_t i = 0; i < list.count; i++)
        sets[list.nodes[i]] = (Bits){0};
}

/* Adds the distances from every node to each of `targets` to the histogram in `memory`, and
 * sets its `by_run`. */
INSTRUCTIONS static void WIDE(sweep)(Sweep *memory, const uint32_t *targets, uint32_t count) {
    Sweep sweep = *memory; /* A copy, whose counters share no cache line with another worker's. */
    sweep.target_count = count;
    memset(sweep.by_run, 0, sizeof sweep.by_run);
    sweep.pull_cost = (uint64_t)sweep.graph->node_count + sweep.graph->edge_count;
    for (uint32_t i = 0; i < count; i++) {
        Bits itself = {0};
        itself[i / 64] = UINT64_C(1) << i % 64;
        WIDE(merge_targets)(&sweep, targets[i], itself);
    }
    while (sweep.next_active.count > 0) {
        bool pushes = PUSH_PENALTY * sweep.push_cost < sweep.pull_cost;
        start_step(&sweep);
        if (pushes)
            WIDE(push)(&sweep);
        else
            WIDE(pull)(&sweep);
        WIDE(empty)(&sweep, sweep.frontier, sweep.active);
        if (sweep.pairs > 0)
            add_pairs(sweep.histogram, sweep.distance - 1, sweep.pairs);
    }
    WIDE(empty)(&sweep, sweep.reached, sweep.visited);
    for (uint32_t i = 0; i < sweep.visited.count; i++)
        sweep.reached_count[sweep.visited.nodes[i]] = 0;
    memcpy(memory->by_run, sweep.by_run, sizeof sweep.by_run);
}

#undef Bits
#undef WIDE
#undef INSTRUCTIONS
#undef WIDTH
