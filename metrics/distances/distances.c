#include "metrics/distances/distances.h"

#include "graph/igraph_bridge.h"
#include "metrics/distances/bitset_search.h"

const char *const sg_engine_names[] = {"auto", "igraph", "bitset", NULL};

/* igraph searches once from each node. A step, about a nanosecond, is what it spends on an edge. */
static const double STEPS_PER_NODE = 12;
static const double MAX_IGRAPH_STEPS = 5e8;

SgDistanceEngine sg_engine_for(const SgGraph *graph, SgDistanceEngine engine) {
    if (engine != SG_ENGINE_AUTO)
        return engine;
    double steps = graph->node_count * (STEPS_PER_NODE * graph->node_count + graph->edge_count);
    return steps <= MAX_IGRAPH_STEPS ? SG_ENGINE_IGRAPH : SG_ENGINE_BITSET;
}

static igraph_error_t count_with_igraph(const igraph_t *graph, void *histogram) {
    g_auto(SgIgraphReals) counts = {0};
    double unconnected = 0;
    IGRAPH_CHECK(igraph_vector_init(&counts, 0));
    IGRAPH_CHECK(igraph_path_length_hist(graph, &counts, &unconnected, IGRAPH_DIRECTED));
    for (igraph_integer_t i = 0; i < igraph_vector_size(&counts); i++) {
        uint64_t pairs = (uint64_t)VECTOR(counts)[i];
        g_array_append_val(histogram, pairs);
    }
    return IGRAPH_SUCCESS;
}

GArray *sg_distance_histogram(const SgGraph *graph, SgDistanceEngine engine, unsigned threads,
                              GError **error) {
    if (sg_engine_for(graph, engine) == SG_ENGINE_BITSET)
        return sg_bitset_search(
            graph, &(SgBitsetOptions){.width = sg_widest_bitset(), .threads = threads});
    g_autoptr(GArray) histogram = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    if (!sg_igraph_run(graph, count_with_igraph, histogram, error))
        return NULL;
    return g_steal_pointer(&histogram);
}
