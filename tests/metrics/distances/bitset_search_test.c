#include "metrics/distances/bitset_search.h"
#include "metrics/distances/distances.h"
#include "tests/support/graphs.h"

/* Takes ownership of `owned`. */
static void assert_equals_igraph(SgGraph *owned) {
    g_autoptr(SgGraph) graph = owned;
    g_autoptr(GArray) expected = sg_distance_histogram(graph, SG_ENGINE_IGRAPH, 1, NULL);
    for (unsigned width = SG_NARROWEST_BITSET; width <= sg_widest_bitset(); width *= 2) {
        for (unsigned threads = 1; threads <= 3; threads += 2) {
            g_autoptr(GArray) found =
                sg_bitset_search(graph, &(SgBitsetOptions){.width = width, .threads = threads});
            g_assert_cmpmem(found->data, found->len * sizeof(uint64_t), expected->data,
                            expected->len * sizeof(uint64_t));
        }
    }
}

static void test_degenerate(void) {
    assert_equals_igraph(graph_of(0, ""));
    assert_equals_igraph(graph_of(1, ""));
    assert_equals_igraph(graph_of(2, "1>0"));
    assert_equals_igraph(graph_of(1500, ""));
    assert_equals_igraph(graph_of(1500, "1499>0 0>700"));
}

static void test_sizes_around_a_batch(void) {
    for (uint32_t width = 64; width <= 512; width *= 2)
        for (uint32_t count = width - 1; count <= width + 1; count++)
            assert_equals_igraph(star_graph(count));
}

/* Pages in a row, numbered in strides, that each link to the first. */
static SgGraph *scattered_archive(void) {
    enum { PAGES = 601, STRIDE = 97 };
    SgEdge edges[PAGES][2];
    for (uint32_t i = 0; i < PAGES; i++) {
        edges[i][0] = (SgEdge){i * STRIDE % PAGES, (i + 1) * STRIDE % PAGES, 1};
        edges[i][1] = (SgEdge){i, 0, 1};
    }
    return sg_graph_new(PAGES, (SgEdge *)edges, 2 * PAGES);
}

static void test_long_paths(void) {
    g_autoptr(SgGraph) chain = chain_graph(600);
    g_autoptr(SgGraph) grid = grid_graph(37, 19);
    assert_equals_igraph(sg_graph_new_reversed(chain, chain->weight));
    assert_equals_igraph(sg_graph_undirected(chain));
    assert_equals_igraph(sg_graph_new_reversed(grid, grid->weight));
    assert_equals_igraph(sg_graph_undirected(grid));
    assert_equals_igraph(scattered_archive());
}

static void test_random(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 40; round++) {
        uint32_t node_count = 1 + g_rand_int(random) % (round % 2 ? 1200 : 40);
        uint32_t edge_count = (node_count << g_rand_int(random) % 7) / 3;
        assert_equals_igraph(random_graph(random, node_count, edge_count));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bitset-search/degenerate", test_degenerate);
    g_test_add_func("/bitset-search/sizes-around-a-batch", test_sizes_around_a_batch);
    g_test_add_func("/bitset-search/long-paths", test_long_paths);
    g_test_add_func("/bitset-search/random", test_random);
    return g_test_run();
}
