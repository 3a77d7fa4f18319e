#include "graph/igraph_bridge.h"

#include "base/error.h"

#include <dlfcn.h>

enum { RANDOM_SEED = 1 };

/* igraph's own state is global, so the lock on it has to be. */
G_LOCK_DEFINE_STATIC(igraph);

/* If igraph is built with OpenMP, the last digits of PageRank depend on the number of threads. */
static void keep_to_one_thread(void) {
    void (*set_thread_count)(int) = (void (*)(int))dlsym(RTLD_DEFAULT, "omp_set_num_threads");
    if (set_thread_count)
        set_thread_count(1);
}

/* igraph keeps an undirected edge once, from its higher end to its lower. */
static bool is_from_higher_node(uint32_t source, uint32_t target, G_GNUC_UNUSED const void *data) {
    return target < source;
}

static igraph_error_t create(const SgGraph *graph, bool directed, igraph_t *copy) {
    g_auto(SgIgraphIntegers) ends = {0};
    IGRAPH_CHECK(igraph_vector_int_init(&ends, 2 * (igraph_integer_t)graph->edge_count));
    for (uint32_t v = 0; v < graph->node_count; v++) {
        for (size_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++) {
            VECTOR(ends)[2 * edge] = v;
            VECTOR(ends)[2 * edge + 1] = graph->target[edge];
        }
    }
    return igraph_create(copy, &ends, graph->node_count, directed);
}

static igraph_error_t copy_graph(const SgGraph *graph, bool directed, igraph_t *copy) {
    if (directed)
        return create(graph, IGRAPH_DIRECTED, copy);
    g_autoptr(SgGraph) downward = sg_graph_undirected(graph);
    sg_graph_keep_edges(downward, is_from_higher_node, NULL);
    return create(downward, IGRAPH_UNDIRECTED, copy);
}

static bool run(const SgGraph *graph, bool directed, SgIgraphJob job, void *data, GError **error) {
    G_LOCK(igraph);
    igraph_set_error_handler(igraph_error_handler_ignore);
    igraph_set_warning_handler(igraph_warning_handler_ignore);
    igraph_rng_seed(igraph_rng_default(), RANDOM_SEED);
    keep_to_one_thread();
    igraph_t copy;
    igraph_error_t status = copy_graph(graph, directed, &copy);
    if (status == IGRAPH_SUCCESS) {
        status = job(&copy, data);
        igraph_destroy(&copy);
    }
    G_UNLOCK(igraph);
    return status == IGRAPH_SUCCESS ||
           sg_fail(error, "igraph failed on a graph of %u nodes and %u edges: %s",
                   graph->node_count, graph->edge_count, igraph_strerror(status));
}

bool sg_igraph_run(const SgGraph *graph, SgIgraphJob job, void *data, GError **error) {
    return run(graph, IGRAPH_DIRECTED, job, data, error);
}

bool sg_igraph_run_undirected(const SgGraph *graph, SgIgraphJob job, void *data, GError **error) {
    return run(graph, IGRAPH_UNDIRECTED, job, data, error);
}

void sg_igraph_copy_integers(const igraph_vector_int_t *from, uint32_t *to) {
    for (igraph_integer_t i = 0, count = igraph_vector_int_size(from); i < count; i++)
        to[i] = VECTOR(*from)[i] < 0 ? SG_NONE : (uint32_t)VECTOR(*from)[i];
}

igraph_error_t sg_igraph_density(const igraph_t *graph, double *density) {
#if IGRAPH_VERSION_MAJOR >= 1
    return igraph_density(graph, NULL, density, false);
#else
    return igraph_density(graph, density, false);
#endif
}

igraph_error_t sg_igraph_pagerank(const igraph_t *graph, double damping, igraph_vector_t *ranks) {
#if IGRAPH_VERSION_MAJOR >= 1
    return igraph_pagerank(graph, NULL, ranks, NULL, damping, IGRAPH_DIRECTED, igraph_vss_all(),
                           IGRAPH_PAGERANK_ALGO_PRPACK, NULL);
#else
    return igraph_pagerank(graph, IGRAPH_PAGERANK_ALGO_PRPACK, ranks, NULL, igraph_vss_all(),
                           IGRAPH_DIRECTED, damping, NULL, NULL);
#endif
}

igraph_error_t sg_igraph_leiden(const igraph_t *graph, int rounds, igraph_vector_int_t *membership,
                                double *modularity) {
    static const double randomness = 0.01;
    g_auto(SgIgraphReals) degrees = {0};
    IGRAPH_CHECK(igraph_vector_init(&degrees, 0));
    IGRAPH_CHECK(
        igraph_strength(graph, &degrees, igraph_vss_all(), IGRAPH_ALL, IGRAPH_LOOPS, NULL));
    double resolution = 0.5 / (double)igraph_ecount(graph);
    igraph_integer_t count = 0;
    for (int round = 0; round < rounds; round++) {
#if IGRAPH_VERSION_MAJOR >= 1
        IGRAPH_CHECK(igraph_community_leiden(graph, NULL, &degrees, NULL, resolution, randomness,
                                             round > 0, 1, membership, &count, modularity));
#else
        IGRAPH_CHECK(igraph_community_leiden(graph, NULL, &degrees, resolution, randomness,
                                             round > 0, 1, membership, &count, modularity));
#endif
    }
    return IGRAPH_SUCCESS;
}
