#include "base/error.h"
#include "graph/igraph_bridge.h"
#include "tests/support/graphs.h"

static igraph_error_t compare_edges(const igraph_t *copy, void *data) {
    const SgGraph *graph = data;
    g_assert_true(igraph_is_directed(copy));
    g_assert_cmpint(igraph_vcount(copy), ==, graph->node_count);
    g_assert_cmpint(igraph_ecount(copy), ==, graph->edge_count);
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        g_assert_cmpuint(sg_graph_find_edge(graph, IGRAPH_FROM(copy, edge), IGRAPH_TO(copy, edge)),
                         ==, edge);
    return IGRAPH_SUCCESS;
}

static void test_copy_keeps_numbers(void) {
    g_autoptr(SgGraph) graph = graph_of(5, "2>0 0>3 0>1 1>0");
    g_assert_true(sg_igraph_run(graph, compare_edges, graph, NULL));
}

static igraph_error_t compare_pairs(const igraph_t *copy, void *data) {
    const SgGraph *graph = data;
    g_assert_false(igraph_is_directed(copy));
    g_assert_cmpint(igraph_vcount(copy), ==, graph->node_count);
    igraph_integer_t pairs = 0;
    for (uint32_t v = 0; v < graph->node_count; v++) {
        for (uint32_t w = 0; w < v; w++) {
            igraph_integer_t edge = 0;
            IGRAPH_CHECK(igraph_get_eid(copy, &edge, v, w, IGRAPH_UNDIRECTED, false));
            bool is_joined = sg_graph_find_edge(graph, v, w) != SG_NONE ||
                             sg_graph_find_edge(graph, w, v) != SG_NONE;
            g_assert_cmpint(edge, ==, is_joined ? pairs++ : -1);
        }
    }
    g_assert_cmpint(igraph_ecount(copy), ==, pairs);
    return IGRAPH_SUCCESS;
}

static void test_copies_of_random_graphs(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t nodes = 1; nodes < 60; nodes++) {
        g_autoptr(SgGraph) graph = random_graph(random, nodes, nodes * (nodes % 5));
        g_assert_true(sg_igraph_run(graph, compare_edges, graph, NULL));
        g_assert_true(sg_igraph_run_undirected(graph, compare_pairs, graph, NULL));
    }
}

static igraph_error_t warn_and_fail(const igraph_t *graph, G_GNUC_UNUSED void *data) {
    IGRAPH_WARNING("Nobody should see this.");
    igraph_integer_t edge = 0;
    return igraph_get_eid(graph, &edge, 1, 0, IGRAPH_DIRECTED, true);
}

static void test_failure_is_silent_and_returned(void) {
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, 0);
        g_test_trap_assert_passed();
        g_test_trap_assert_stderr("");
        return;
    }
    g_autoptr(SgGraph) graph = graph_of(2, "0>1");
    g_autoptr(GError) error = NULL;
    g_assert_false(sg_igraph_run(graph, warn_and_fail, NULL, &error));
    g_assert_error(error, SG_ERROR, SG_ERROR_FAILED);
    g_assert_true(sg_igraph_run(graph, compare_edges, graph, NULL));
}

static igraph_error_t draw_number(G_GNUC_UNUSED const igraph_t *graph, void *number) {
    *(double *)number = igraph_rng_get_unif01(igraph_rng_default());
    return IGRAPH_SUCCESS;
}

static void test_jobs_start_from_one_seed(void) {
    g_autoptr(SgGraph) graph = graph_of(0, "");
    double first = 0;
    double second = 1;
    g_assert_true(sg_igraph_run(graph, draw_number, &first, NULL));
    g_assert_true(sg_igraph_run(graph, draw_number, &second, NULL));
    g_assert_cmpfloat(first, ==, second);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/igraph/copy-keeps-numbers", test_copy_keeps_numbers);
    g_test_add_func("/igraph/copies-of-random-graphs", test_copies_of_random_graphs);
    g_test_add_func("/igraph/failure-is-silent-and-returned", test_failure_is_silent_and_returned);
    g_test_add_func("/igraph/jobs-start-from-one-seed", test_jobs_start_from_one_seed);
    return g_test_run();
}
