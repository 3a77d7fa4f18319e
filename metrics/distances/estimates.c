#include "metrics/distances/estimates.h"

#include "metrics/distances/bitset_search.h"
#include "metrics/sample.h"

#include <math.h>

/* The batches of the sample are independent, so their variance gives its error. They are the same
 * on every processor. */
enum { BATCHES = SG_DISTANCE_SAMPLE / SG_NARROWEST_BITSET };
static const double STUDENTS_T = 2.131; /* For 95% and 15 degrees of freedom. */
G_STATIC_ASSERT(BATCHES == 16);

/* The rule of three: at 95%, up to this share of nodes may differ from all in the sample, and so
 * add no variance. */
static const double UNSAMPLED_SHARE = 3.0 / SG_DISTANCE_SAMPLE;

static double error_of_mean(const double *deviations) {
    double squares = 0;
    for (size_t i = 0; i < BATCHES; i++)
        squares += deviations[i] * deviations[i];
    return STUDENTS_T * sqrt(squares / (BATCHES - 1) / BATCHES);
}

static void find_errors(const SgPathSum *batches, uint32_t node_count,
                        SgDistanceEstimate *estimate) {
    double pairs = 0;
    double length = 0;
    for (size_t i = 0; i < BATCHES; i++) {
        pairs += (double)batches[i].pairs / BATCHES;
        length += (double)batches[i].length / BATCHES;
    }
    double of_pairs[BATCHES];
    double of_length[BATCHES];
    for (size_t i = 0; i < BATCHES; i++) {
        of_pairs[i] = ((double)batches[i].pairs - pairs) / SG_NARROWEST_BITSET / (node_count - 1);
        of_length[i] =
            ((double)batches[i].length - length / pairs * (double)batches[i].pairs) / pairs;
    }
    estimate->pairs_error = MAX(error_of_mean(of_pairs), UNSAMPLED_SHARE);
    estimate->length_error =
        pairs > 0 ? MAX(error_of_mean(of_length), UNSAMPLED_SHARE * estimate->diameter) : NAN;
}

/* The nodes in which paths can end, the farthest from a hub first. */
typedef struct {
    const SgGraph *graph;
    uint32_t *depths;
    GArray *nodes;
} Fringe;

/* Nodes out of reach come first, and then the farthest. No depth reaches the number of nodes. */
static uint32_t rank_of(const Fringe *fringe, uint32_t node) {
    uint32_t depth = fringe->depths[node];
    return depth == SG_NONE ? 0 : fringe->graph->node_count - depth;
}

static Fringe fringe_of(const SgGraph *graph, uint32_t hub) {
    const SgGraph *reversed = sg_graph_reversed(graph);
    Fringe fringe = {graph, sg_graph_depths(graph, hub, NULL),
                     g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    g_autofree uint32_t *next = g_new0(uint32_t, (size_t)graph->node_count + 2); /* By rank. */
    for (uint32_t v = 0; v < graph->node_count; v++)
        next[rank_of(&fringe, v) + 1] += sg_graph_outdegree(reversed, v) > 0;
    for (uint32_t rank = 0; rank <= graph->node_count; rank++)
        next[rank + 1] += next[rank];
    g_array_set_size(fringe.nodes, next[graph->node_count + 1]);
    for (uint32_t v = 0; v < graph->node_count; v++)
        if (sg_graph_outdegree(reversed, v) > 0)
            g_array_index(fringe.nodes, uint32_t, next[rank_of(&fringe, v)]++) = v;
    return fringe;
}

static void fringe_clear(Fringe *fringe) {
    g_free(fringe->depths);
    g_array_unref(fringe->nodes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fringe, fringe_clear)

/* How far from the hub the nodes are that follow the first `count`. */
static uint64_t depth_after(const Fringe *fringe, uint32_t count) {
    return count < fringe->nodes->len
               ? fringe->depths[g_array_index(fringe->nodes, uint32_t, count)]
               : 0;
}

/* The longest shortest path to any of the nodes from `first` up to `end`. */
static uint32_t longest_to(const Fringe *fringe, uint32_t first, uint32_t end, unsigned threads) {
    if (first >= fringe->nodes->len)
        return 0;
    SgBitsetOptions options = {.width = end - first > SG_NARROWEST_BITSET ? sg_widest_bitset()
                                                                          : SG_NARROWEST_BITSET,
                               .threads = threads,
                               .targets = &g_array_index(fringe->nodes, uint32_t, first),
                               .target_count = MIN(end, fringe->nodes->len) - first};
    g_autoptr(GArray) histogram = sg_bitset_search(fringe->graph, &options);
    return histogram->len;
}

/* The iFUB method (Crescenzi et al., 2012). No shortest path is longer than the path through a hub,
 * which bounds the diameter from above. Searching the nodes farthest to and from the hub lowers
 * that bound until it meets the longest path found. */
static void find_diameter(const SgGraph *graph, unsigned threads, SgDistanceEstimate *estimate) {
    static const uint32_t rounds[] = {0, SG_NARROWEST_BITSET, SG_DISTANCE_SAMPLE / 2};
    const SgGraph *reversed = sg_graph_reversed(graph);
    uint32_t hub = sg_graph_best_connected_node(graph);
    g_auto(Fringe) ends = fringe_of(graph, hub);
    g_auto(Fringe) beginnings = fringe_of(reversed, hub);
    uint64_t best_upper_bound = depth_after(&ends, rounds[2]) + depth_after(&beginnings, rounds[2]);
    for (size_t round = 1; round < G_N_ELEMENTS(rounds); round++) {
        uint32_t to = longest_to(&ends, rounds[round - 1], rounds[round], threads);
        uint32_t from = longest_to(&beginnings, rounds[round - 1], rounds[round], threads);
        estimate->diameter = MAX(estimate->diameter, MAX(to, from));
        estimate->is_diameter_proved =
            depth_after(&ends, rounds[round]) + depth_after(&beginnings, rounds[round]) <=
            estimate->diameter;
        if (estimate->is_diameter_proved || best_upper_bound > estimate->diameter)
            return;
    }
}

SgDistanceEstimate sg_estimate_distances(const SgGraph *graph, unsigned threads) {
    g_autofree uint32_t *sample = sg_sample_nodes(graph->node_count, SG_DISTANCE_SAMPLE);
    SgPathSum batches[BATCHES] = {0};
    SgBitsetOptions options = {.width = sg_widest_bitset(),
                               .threads = threads,
                               .targets = sample,
                               .target_count = SG_DISTANCE_SAMPLE,
                               .by_batch = batches};
    SgDistanceEstimate estimate = {.histogram = sg_bitset_search(graph, &options)};
    for (uint32_t i = 0; i < estimate.histogram->len; i++) {
        uint64_t *pairs = &g_array_index(estimate.histogram, uint64_t, i);
        *pairs = (*pairs * graph->node_count + SG_DISTANCE_SAMPLE / 2) / SG_DISTANCE_SAMPLE;
    }
    estimate.diameter = estimate.histogram->len;
    find_diameter(graph, threads, &estimate);
    find_errors(batches, graph->node_count, &estimate);
    return estimate;
}
