#include "export/table_printer.h"
#include "graph/igraph_bridge.h"
#include "metrics/clustering.h"
#include "metrics/figures.h"
#include "tests/support/capture.h"
#include "tests/support/graphs.h"
#include "tests/support/public_graphs.h"

static SgFigures *figures_of(const SgGraph *graph, SgDistanceEngine engine) {
    g_autoptr(GError) error = NULL;
    SgFigures *figures = sg_figures_new(graph, &(SgFigureOptions){.engine = engine}, &error);
    g_assert_no_error(error);
    return figures;
}

static double figure(const SgFigures *figures, const char *name) {
    return sg_column_number(sg_table_find(figures->summary, name), 0);
}

static char *as_csv(const SgTable *table) {
    Capture capture;
    sg_table_print(table, &(SgPrintOptions){.format = SG_FORMAT_CSV}, capture_begin(&capture));
    return capture_end(&capture);
}

/* `expected` is the summary as CSV, up to the engine. */
static void assert_summary(uint32_t node_count, const char *pairs, const char *expected) {
    g_autoptr(SgGraph) graph = graph_of(node_count, pairs);
    for (SgDistanceEngine engine = SG_ENGINE_IGRAPH; sg_engine_names[engine]; engine++) {
        g_autoptr(SgFigures) figures = figures_of(graph, engine);
        g_autofree char *found = as_csv(figures->summary);
        g_autofree char *whole = g_strdup_printf(
            "nodes,edges,diameter,average_degree,average_path_length,density,connected_pairs,"
            "weak_components,strong_components,largest_strong_component,reciprocity,clustering,"
            "engine,sampled,average_path_length_error,connected_pairs_error,diameter_is_lower_"
            "bound\n"
            "%s,%s,false,0,0,false\n",
            expected, sg_engine_names[engine]);
        g_assert_cmpstr(found, ==, whole);
    }
}

static void test_undefined_figures_are_null(void) {
    assert_summary(0, "", "0,0,,,,,,0,0,0,,");
    assert_summary(1, "", "1,0,,0,,,,1,1,1,,");
    assert_summary(2, "", "2,0,,0,,0,0,2,2,1,,");
}

static void test_small_graphs(void) {
    assert_summary(3, "0>1 1>2",
                   "3,2,2,0.6666666666666666,1.3333333333333333,0.3333333333333333,0.5,1,3,1,0,0");
    assert_summary(5, "0>1 1>0 1>2 2>0", "5,4,2,0.8,1.3333333333333333,0.2,0.3,3,3,3,0.5,1");
}

static igraph_error_t compare_with_igraph(const igraph_t *graph, void *figures) {

    igraph_integer_t count = 0;
    IGRAPH_CHECK(igraph_connected_components(graph, NULL, NULL, &count, IGRAPH_WEAK));
    g_assert_cmpfloat(figure(figures, "weak_components"), ==, count);
    IGRAPH_CHECK(igraph_connected_components(graph, NULL, NULL, &count, IGRAPH_STRONG));
    g_assert_cmpfloat(figure(figures, "strong_components"), ==, count);
    return IGRAPH_SUCCESS;
}

static void test_structure_equals_igraphs(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t nodes = 10; nodes < 200; nodes += 3) {
        g_autoptr(SgGraph) graph = random_graph(random, nodes, nodes << nodes % 5);
        g_autoptr(SgFigures) figures = figures_of(graph, SG_ENGINE_AUTO);
        g_assert_true(sg_igraph_run(graph, compare_with_igraph, figures, NULL));
        SgClustering own = sg_clustering_of(graph, 2); /* At this size the figures are igraph's. */
        g_assert_cmpfloat_with_epsilon(own.clustering, figure(figures, "clustering"), 1e-12);
        g_assert_cmpfloat_with_epsilon(own.reciprocity, figure(figures, "reciprocity"), 1e-12);
    }
}

static void test_path_lengths(void) {
    g_autoptr(SgGraph) graph = chain_graph(4);
    g_autoptr(SgFigures) figures = figures_of(graph, SG_ENGINE_AUTO);
    g_autofree char *text = as_csv(figures->path_lengths);
    g_assert_cmpstr(text, ==, "length,pairs\n1,3\n2,2\n3,1\n");
}

static void test_engine_follows_size(void) {
    g_autoptr(SgGraph) small = star_graph(1000);
    g_assert_cmpint(sg_engine_for(small, SG_ENGINE_AUTO), ==, SG_ENGINE_IGRAPH);
    g_autoptr(SgGraph) large = star_graph(70000);
    g_assert_cmpint(sg_engine_for(large, SG_ENGINE_IGRAPH), ==, SG_ENGINE_IGRAPH);
    g_assert_cmpint(sg_engine_for(large, SG_ENGINE_AUTO), ==, SG_ENGINE_BITSET);
}

static void test_more_pairs_than_32_bits_hold(void) {
    g_autoptr(SgGraph) graph = star_graph(66000);
    g_autoptr(SgFigures) figures = figures_of(graph, SG_ENGINE_AUTO);
    g_assert_cmpint(sg_table_cells(figures->path_lengths, "pairs")[1].integer, ==,
                    INT64_C(65999) * 65998);
    g_assert_cmpfloat(figure(figures, "connected_pairs"), ==, 1);
}

static void test_polblogs(void) {
    g_autoptr(SgGraph) graph = polblogs_graph();
    for (SgDistanceEngine engine = SG_ENGINE_IGRAPH; graph && sg_engine_names[engine]; engine++) {
        g_autoptr(SgFigures) figures = figures_of(graph, engine);
        g_assert_cmpfloat(figure(figures, "edges"), ==, 19025 - 3); /* Less its loops. */
        g_assert_cmpfloat(figure(figures, "diameter"), ==, 9);
        g_assert_cmpfloat_with_epsilon(figure(figures, "average_path_length"), 3.390184, 5e-7);
        g_assert_cmpfloat(figure(figures, "largest_strong_component"), ==, 793);
    }
}

static void test_hollins(void) {
    g_autoptr(SgGraph) graph = hollins_graph();
    if (!graph)
        return;
    g_autoptr(SgFigures) figures = figures_of(graph, SG_ENGINE_AUTO);
    g_assert_cmpfloat(figure(figures, "edges"), ==, 23875);
    g_assert_cmpfloat(figure(figures, "largest_strong_component"), ==, 1426);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/figures/undefined-figures-are-null", test_undefined_figures_are_null);
    g_test_add_func("/figures/small-graphs", test_small_graphs);
    g_test_add_func("/figures/structure-equals-igraphs", test_structure_equals_igraphs);
    g_test_add_func("/figures/path-lengths", test_path_lengths);
    g_test_add_func("/figures/engine-follows-size", test_engine_follows_size);
    g_test_add_func("/figures/more-pairs-than-32-bits-hold", test_more_pairs_than_32_bits_hold);
    g_test_add_func("/figures/polblogs", test_polblogs);
    g_test_add_func("/figures/hollins", test_hollins);
    return g_test_run();
}
