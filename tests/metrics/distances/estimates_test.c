#include "metrics/distances/distances.h"
#include "metrics/distances/estimates.h"
#include "metrics/figures.h"
#include "tests/support/graphs.h"

static double mean_length(const GArray *histogram, double *pairs) {
    double length = 0;
    *pairs = 0;
    for (uint32_t i = 0; i < histogram->len; i++) {
        *pairs += (double)g_array_index(histogram, uint64_t, i);
        length += (double)g_array_index(histogram, uint64_t, i) * (i + 1);
    }
    return length / *pairs;
}

static void test_bounds_hold(void) {
    enum { NODES = 4000, ROUNDS = 8 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int proved = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        g_autoptr(SgGraph) graph = random_graph(random, NODES, NODES * (2 + round));
        g_autoptr(GArray) exact = sg_distance_histogram(graph, SG_ENGINE_BITSET, 1, NULL);
        SgDistanceEstimate estimate = sg_estimate_distances(graph, 2);
        g_autoptr(GArray) sampled = estimate.histogram;
        double pairs = 0;
        double sampled_pairs = 0;
        double length = mean_length(exact, &pairs);
        double sampled_length = mean_length(sampled, &sampled_pairs);
        g_assert_cmpfloat(fabs(sampled_length - length), <=, estimate.length_error);
        g_assert_cmpfloat(estimate.length_error, <, 0.02 * length);
        g_assert_cmpfloat(fabs(sampled_pairs - pairs) / NODES / NODES, <=, estimate.pairs_error);
        g_assert_cmpuint(estimate.diameter, <=, exact->len);
        g_assert_true(!estimate.is_diameter_proved || estimate.diameter == exact->len);
        proved += estimate.is_diameter_proved;
    }
    g_assert_cmpint(proved, >, 0);
    g_assert_cmpint(proved, <, ROUNDS);
}

/* A star with a tail of five pages, whose end a sample is unlikely to hold. */
static void test_a_large_graph_is_sampled(void) {
    enum { NODES = SG_MAX_EXACT_NODES + 1, TAIL = 5 };
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(SgEdge));
    for (uint32_t v = 1; v < NODES; v++)
        g_array_append_vals(edges, (SgEdge[]){{v <= TAIL ? v - 1 : 0, v, 1}, {v, 0, 1}}, 2);
    g_autoptr(SgGraph) graph = sg_graph_new(NODES, (SgEdge *)edges->data, edges->len);
    g_autoptr(SgFigures) figures = sg_figures_new(graph, &(SgFigureOptions){0}, NULL);
    g_assert_true(sg_table_cells(figures->summary, "sampled")->integer);
    g_assert_cmpint(sg_table_cells(figures->summary, "diameter")->integer, ==, TAIL + 1);
    g_assert_false(sg_table_cells(figures->summary, "diameter_is_lower_bound")->integer);

    g_autoptr(SgGraph) sparse = graph_of(NODES, "0>1 1>2");
    g_autoptr(SgFigures) exact = sg_figures_new(sparse, &(SgFigureOptions){.exact = true}, NULL);
    g_assert_false(sg_table_cells(exact->summary, "sampled")->integer);
    g_assert_cmpfloat(sg_table_cells(exact->summary, "average_path_length")->real, ==, 4.0 / 3);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/estimates/bounds-hold", test_bounds_hold);
    g_test_add_func("/estimates/a-large-graph-is-sampled", test_a_large_graph_is_sampled);
    return g_test_run();
}
