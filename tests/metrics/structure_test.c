#include "graph/igraph_bridge.h"
#include "metrics/communities.h"
#include "metrics/dominators.h"
#include "metrics/structure.h"
#include "tests/support/graphs.h"

static void assert_column(const SgTable *nodes, const char *name, const int64_t *expected) {
    for (size_t row = 0; row < nodes->row_count; row++)
        g_assert_cmpint(sg_table_cells(nodes, name)[row].integer, ==, expected[row]);
}

static SgTable *measured(const SgGraph *graph, uint32_t start) {
    SgTable *nodes = sg_table_new(graph->node_count);
    g_assert_true(sg_add_communities(graph, nodes, NULL));
    g_assert_true(sg_add_components(graph, nodes, NULL));
    g_assert_true(sg_add_bow_tie(graph, nodes, NULL));
    sg_add_only_through(graph, start, nodes);
    return nodes;
}

static void test_no_edges(void) {
    for (uint32_t count = 0; count <= 2; count++) {
        g_autoptr(SgGraph) graph = graph_of(count, "");
        g_autoptr(SgTable) nodes = measured(graph, SG_NONE);
        assert_column(nodes, "community", (int64_t[]){1, 2});
        assert_column(nodes, "only_through", (int64_t[]){SG_NULL_INTEGER, SG_NULL_INTEGER});
    }
}

static void test_bow_tie(void) {
    static const char *const parts[] = {"disconnected", "in",   "core",    "core",
                                        "out",          "tube", "tendril", "tendril"};
    g_autoptr(SgGraph) graph = graph_of(8, "1>2 2>3 3>2 3>4 1>5 5>4 1>6 7>4");
    g_autoptr(SgTable) nodes = measured(graph, 1);
    for (size_t v = 0; v < G_N_ELEMENTS(parts); v++)
        g_assert_cmpstr(sg_table_cells(nodes, "bow_tie")[v].text, ==, parts[v]);
    assert_column(nodes, "component", (int64_t[]){2, 1, 1, 1, 1, 1, 1, 1});
    assert_column(nodes, "only_through",
                  (int64_t[]){SG_NULL_INTEGER, 5, 1, 0, 0, 0, 0, SG_NULL_INTEGER});
}

static igraph_error_t compare_dominators(const igraph_t *graph, void *data) {
    const uint32_t *found = data;
    g_auto(SgIgraphIntegers) parents = {0};
    IGRAPH_CHECK(igraph_vector_int_init(&parents, 0));
    IGRAPH_CHECK(igraph_dominator_tree(graph, 0, &parents, NULL, NULL, IGRAPH_OUT));
    for (igraph_integer_t v = 0; v < igraph_vcount(graph); v++)
        g_assert_cmpint(found[v], ==, VECTOR(parents)[v] < 0 ? SG_NONE : VECTOR(parents)[v]);
    return IGRAPH_SUCCESS;
}

/* Most edges stay among near neighbours, so the few that leap decide what dominates what. */
static void test_dominators_equal_igraph(void) {
    enum { NODES = 60, EDGES = 500 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        SgEdge edges[EDGES];
        for (int i = 0; i < EDGES; i++) {
            int source = g_rand_int_range(random, 0, NODES);
            int target = i < round % 40 ? g_rand_int_range(random, 0, NODES)
                                        : source / 10 * 10 + g_rand_int_range(random, 0, 10);
            edges[i] = (SgEdge){(uint32_t)source, (uint32_t)target, 1};
        }
        g_autoptr(SgGraph) graph = sg_graph_new(NODES, edges, round % 2 ? EDGES : EDGES / 4);
        g_autofree uint32_t *dominators = sg_dominators(graph, 0);
        g_assert_true(sg_igraph_run(graph, compare_dominators, dominators, NULL));
    }
}

static void test_communities_by_size(void) {
    g_autoptr(SgGraph) graph = graph_of(7, "0>1 1>2 2>0 2>3 3>4 3>5 3>6 4>5 4>6 5>6");
    g_autoptr(SgTable) nodes = measured(graph, 0);
    assert_column(nodes, "community", (int64_t[]){2, 2, 2, 1, 1, 1, 1});
}

static void test_telling_edges(void) {
    g_autoptr(SgGraph) graph = graph_of(8, "0>1 0>2 0>3 0>4 0>5 0>6 0>7 1>2 1>6");
    g_autoptr(SgGraph) thinned = sg_sparsify_for_communities(graph);
    g_assert_cmpmem(thinned->target, thinned->edge_count * sizeof(uint32_t),
                    ((uint32_t[]){1, 3, 4, 5, 7, 2, 6}), 7 * sizeof(uint32_t));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/structure/no-edges", test_no_edges);
    g_test_add_func("/structure/bow-tie", test_bow_tie);
    g_test_add_func("/structure/communities-by-size", test_communities_by_size);
    g_test_add_func("/structure/telling-edges", test_telling_edges);
    g_test_add_func("/structure/dominators-equal-igraph", test_dominators_equal_igraph);
    return g_test_run();
}
