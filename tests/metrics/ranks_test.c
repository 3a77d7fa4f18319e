#include "base/parallel.h"
#include "metrics/ranks.h"
#include "tests/support/graphs.h"
#include "tests/support/public_graphs.h"

static SgTable *ranked(const SgGraph *graph) {
    SgTable *nodes = sg_table_new(graph->node_count);
    g_assert_true(sg_add_pagerank(graph, nodes, NULL));
    return nodes;
}

static void assert_column(const SgTable *nodes, const char *name, const int64_t *expected) {
    for (size_t row = 0; row < nodes->row_count; row++)
        g_assert_cmpint(sg_table_cells(nodes, name)[row].integer, ==, expected[row]);
}

static void test_depths_and_degrees(void) {
    g_autoptr(SgGraph) graph = graph_of(4, "0>1 0>1 1>2 3>2");
    g_autoptr(SgTable) nodes = sg_table_new(4);
    sg_add_depths(graph, 0, nodes);
    sg_add_degrees(graph, "inlinks", "outlinks", nodes);
    assert_column(nodes, "depth", (int64_t[]){0, 1, 2, SG_NULL_INTEGER});
    assert_column(nodes, "inlinks", (int64_t[]){0, 1, 2, 0});
    assert_column(nodes, "outlinks", (int64_t[]){1, 1, 0, 1});
}

static void test_pagerank_of_tiny_graphs(void) {
    g_autoptr(SgGraph) empty = graph_of(0, "");
    g_autoptr(SgTable) no_nodes = ranked(empty);
    g_assert_nonnull(sg_table_find(no_nodes, "pagerank"));
    g_autoptr(SgGraph) single = graph_of(1, "");
    g_autoptr(SgTable) one_node = ranked(single);
    g_assert_cmpfloat_with_epsilon(sg_table_cells(one_node, "pagerank")->real, 1, 1e-12);
}

/* Each leaf gets 0.85 / 2 of the root's rank on top of what the root gets, whatever the weights. */
static void test_pagerank_ignores_weights(void) {
    g_autoptr(SgGraph) graph = graph_of(3, "0>1 0>1 0>1 0>2");
    g_autoptr(SgTable) nodes = ranked(graph);
    const SgCell *ranks = sg_table_cells(nodes, "pagerank");
    g_assert_cmpfloat_with_epsilon(ranks[0].real, 1 / 3.85, 1e-9);
    g_assert_cmpfloat_with_epsilon(ranks[1].real, 1.425 / 3.85, 1e-9);
    g_assert_cmpfloat_with_epsilon(ranks[2].real, 1.425 / 3.85, 1e-9);
}

typedef struct {
    const SgGraph *graph;
    const SgCell *ranks;
} Ranking;

static void assert_same_ranks(G_GNUC_UNUSED size_t item, G_GNUC_UNUSED unsigned worker,
                              void *data) {
    const Ranking *first = data;
    g_autoptr(SgTable) nodes = ranked(first->graph);
    for (size_t row = 0; row < nodes->row_count; row++)
        g_assert_cmpfloat(sg_table_cells(nodes, "pagerank")[row].real, ==, first->ranks[row].real);
}

static void test_pagerank_never_varies(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(SgGraph) graph = random_graph(random, 5000, 30000);
    g_autoptr(SgTable) nodes = ranked(graph);
    sg_parallel_for(6, 3, assert_same_ranks, &(Ranking){graph, sg_table_cells(nodes, "pagerank")});
}

static void test_iteration_equals_igraph(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    SgGraph *graphs[] = {graph_of(0, ""),  graph_of(3, ""), graph_of(4, "0>1 0>1 0>2 2>3 3>2"),
                         chain_graph(500), star_graph(500), random_graph(random, 2000, 3000)};
    for (size_t i = 0; i < G_N_ELEMENTS(graphs); i++) {
        g_autoptr(SgGraph) graph = graphs[i];
        g_autoptr(SgTable) expected = ranked(graph);
        g_autoptr(SgTable) nodes = sg_table_new(graph->node_count);
        sg_add_pagerank_by_iteration(graph, nodes);
        for (uint32_t v = 0; v < graph->node_count; v++)
            g_assert_cmpfloat_with_epsilon(sg_table_cells(nodes, "pagerank")[v].real,
                                           sg_table_cells(expected, "pagerank")[v].real, 1e-9);
    }
}

static void test_hollins(void) {
    g_autoptr(SgGraph) graph = hollins_graph();
    if (!graph)
        return;
    g_autoptr(SgTable) nodes = ranked(graph);
    const SgColumn *ranks = sg_table_find(nodes, "pagerank");
    g_autofree size_t *order = sg_table_order(nodes, &(SgSortKey){ranks, .descending = true}, 1);
    g_assert_cmpuint(order[0], ==, 1);
    g_assert_cmpfloat_with_epsilon(ranks->cells[1].real, 0.019879, 5e-7);
}

static void test_tied_hubs_share_equally(void) {
    g_autoptr(SgGraph) graph = graph_of(8, "0>1 0>2 3>4 3>5 6>7");
    g_autoptr(SgTable) nodes = sg_table_new(8);
    g_assert_true(sg_add_hubs_and_authorities(graph, nodes));
    const SgCell *hubs = sg_table_cells(nodes, "hub");
    g_assert_cmpfloat(hubs[0].real, ==, hubs[3].real);
    g_assert_cmpfloat_with_epsilon(hubs[0].real, sqrt(0.5), 1e-12);
    g_assert_cmpfloat_with_epsilon(hubs[6].real, 0, 1e-12);
    g_assert_cmpfloat_with_epsilon(sg_table_cells(nodes, "authority")[4].real, 0.5, 1e-12);
}

static void test_closeness_from_a_sample(void) {
    g_autoptr(SgGraph) graph = star_graph(3000);
    g_autoptr(SgTable) nodes = sg_table_new(3000);
    sg_add_closeness(graph, 600, 2, nodes);
    g_assert_cmpfloat(sg_table_cells(nodes, "closeness")[0].real, ==, 1);
    g_assert_cmpfloat_with_epsilon(sg_table_cells(nodes, "closeness")[7].real, 0.5, 1e-3);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ranks/depths-and-degrees", test_depths_and_degrees);
    g_test_add_func("/ranks/pagerank-of-tiny-graphs", test_pagerank_of_tiny_graphs);
    g_test_add_func("/ranks/pagerank-ignores-weights", test_pagerank_ignores_weights);
    g_test_add_func("/ranks/pagerank-never-varies", test_pagerank_never_varies);
    g_test_add_func("/ranks/iteration-equals-igraph", test_iteration_equals_igraph);
    g_test_add_func("/ranks/tied-hubs-share-equally", test_tied_hubs_share_equally);
    g_test_add_func("/ranks/closeness-from-a-sample", test_closeness_from_a_sample);
    g_test_add_func("/ranks/hollins", test_hollins);
    return g_test_run();
}
