#include "graph/graph.h"
#include "tests/support/graphs.h"

enum { MOST_NODES = 12 };

static uint32_t weight_of(const SgGraph *graph, uint32_t source, uint32_t target) {
    uint32_t edge = sg_graph_find_edge(graph, source, target);
    return edge == SG_NONE ? 0 : graph->weight[edge];
}

static void test_empty(void) {
    g_autoptr(SgGraph) graph = sg_graph_new(0, NULL, 0);
    g_autoptr(SgGraph) both = sg_graph_undirected(graph);
    g_assert_cmpuint(both->node_count, ==, 0);
    g_assert_cmpuint(both->edge_count, ==, 0);
}

static void test_equals_a_matrix(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 200; round++) {
        uint32_t n = 1 + g_rand_int(random) % MOST_NODES;
        uint32_t matrix[MOST_NODES][MOST_NODES] = {{0}};
        SgEdge edges[60];
        size_t count = g_rand_int(random) % G_N_ELEMENTS(edges);
        for (size_t i = 0; i < count; i++) {
            edges[i] = (SgEdge){g_rand_int(random) % n, g_rand_int(random) % n, 1 + i % 3};
            if (edges[i].source != edges[i].target)
                matrix[edges[i].source][edges[i].target] += edges[i].weight;
        }
        g_autoptr(SgGraph) graph = sg_graph_new(n, edges, count);
        const SgGraph *reversed = sg_graph_reversed(graph);
        g_autoptr(SgGraph) weighted = sg_graph_new_reversed(graph, graph->weight);
        g_autoptr(SgGraph) both = sg_graph_undirected(graph);
        uint32_t distinct = 0;
        for (uint32_t a = 0; a < n; a++) {
            for (uint32_t b = 0; b < n; b++) {
                distinct += matrix[a][b] > 0;
                g_assert_cmpuint(weight_of(graph, a, b), ==, matrix[a][b]);
                g_assert_cmpuint(weight_of(weighted, a, b), ==, matrix[b][a]);
                g_assert_cmpuint(sg_graph_find_edge(reversed, a, b), ==,
                                 sg_graph_find_edge(weighted, a, b));
                g_assert_cmpuint(weight_of(both, a, b), ==, matrix[a][b] + matrix[b][a]);
            }
        }
        g_assert_cmpuint(graph->edge_count, ==, distinct);
        g_assert_true(sg_graph_reversed(graph) == reversed && sg_graph_reversed(reversed) == graph);
    }
}

/* Rows of every length up to a few thousand, from a list that is released in several parts. Edge i
 * of a row goes to one of ROW_TARGETS nodes, in an order that no digit of their numbers follows. */
static void test_long_rows_are_sorted_and_merged(void) {
    enum { ROWS = 2100, NODES = 100000, ROW_TARGETS = 50, STRIDE = 37813 };
    SgEdge *edges = g_new(SgEdge, (size_t)ROWS * ROWS / 2);
    size_t count = 0;
    for (uint32_t i = 0; i < ROWS; i++)
        for (uint32_t row = i + 1; row < ROWS; row++)
            edges[count++] = (SgEdge){row, ROWS + i % ROW_TARGETS * STRIDE % (NODES - ROWS), 1};
    g_autoptr(SgGraph) graph = sg_graph_new_taking_edges(NODES, edges, count);
    for (uint32_t row = 0; row < ROWS; row++) {
        g_assert_cmpuint(sg_graph_outdegree(graph, row), ==, MIN(row, ROW_TARGETS));
        for (uint32_t i = 0; i < ROW_TARGETS; i++)
            g_assert_cmpuint(weight_of(graph, row, ROWS + i * STRIDE % (NODES - ROWS)), ==,
                             row / ROW_TARGETS + (i < row % ROW_TARGETS));
    }
}

static void test_depths_are_shortest(void) {
    g_autoptr(SgGraph) graph = graph_of(5, "0>1 1>2 2>3 0>2 4>0");
    uint32_t parents[5];
    g_autofree uint32_t *depths = sg_graph_depths(graph, 0, parents);
    const uint32_t expected_depths[] = {0, 1, 1, 2, SG_NONE};
    const uint32_t expected_parents[] = {SG_NONE, 0, 0, 2, SG_NONE};
    g_assert_cmpmem(depths, sizeof expected_depths, expected_depths, sizeof expected_depths);
    g_assert_cmpmem(parents, sizeof parents, expected_parents, sizeof expected_parents);
}

static void test_contraction(void) {
    g_autoptr(SgGraph) graph = graph_of(4, "0>1 0>2 0>2 1>2 2>3 3>0");
    const uint32_t map[] = {1, 1, 0, SG_NONE};
    g_autoptr(SgGraph) by_edges = sg_graph_contract(graph, map, 2, NULL);
    g_autoptr(SgGraph) by_weights = sg_graph_contract(graph, map, 2, graph->weight);
    g_assert_cmpuint(by_edges->edge_count, ==, 1);
    g_assert_cmpuint(sg_graph_find_edge(by_edges, 1, 0), ==, 0);
    g_assert_cmpuint(by_edges->weight[0], ==, 2);
    g_assert_cmpuint(by_weights->weight[0], ==, 3);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/graph/empty", test_empty);
    g_test_add_func("/graph/equals-a-matrix", test_equals_a_matrix);
    g_test_add_func("/graph/long-rows", test_long_rows_are_sorted_and_merged);
    g_test_add_func("/graph/depths-are-shortest", test_depths_are_shortest);
    g_test_add_func("/graph/contraction", test_contraction);
    return g_test_run();
}
