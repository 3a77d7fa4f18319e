#include "tests/support/graphs.h"
#include "tests/support/placements.h"

static void check_sections_come_apart(uint32_t section_count, uint32_t size) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(SgGraph) graph = site_with_menu(random, section_count, size);
    uint32_t n = graph->node_count;
    g_autofree SgVec *points = place_nodes(graph, (SgLayoutOptions){0}, NULL);
    g_assert_cmpfloat(neighbours_in_own_group(points, n, size), >, 0.9);
    g_assert_cmpfloat(extent_of(points, n), <, 2.5 * SG_LAYOUT_SPACING * sqrt(n));
}

static void test_sections_come_apart(void) {
    check_sections_come_apart(6, 14);
    check_sections_come_apart(25, 50);
}

static void test_flat_site_is_one_cluster(void) {
    enum { COUNT = 400 };
    g_autoptr(SgGraph) graph = star_graph(COUNT);
    g_autofree SgVec *points = place_nodes(graph, (SgLayoutOptions){0}, NULL);
    g_assert_cmpfloat(extent_of(points, COUNT), <, 1.2 * SG_LAYOUT_SPACING * sqrt(COUNT));
}

/* The graph of the edges that `kept` marks, or of all, with both directions of each. */
static SgGraph *undirected_part(const SgGraph *graph, const bool *kept) {
    g_autofree SgEdge *edges = g_new(SgEdge, graph->edge_count + 1);
    size_t count = 0;
    for (uint32_t v = 0; v < graph->node_count; v++)
        for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++)
            if (!kept || kept[edge])
                edges[count++] = (SgEdge){v, graph->target[edge], 1};
    g_autoptr(SgGraph) part = sg_graph_new(graph->node_count, edges, count);
    return sg_graph_undirected(part);
}

static void test_structure_is_sparse_and_connected(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t n = 20; n < 200; n += 20) {
        g_autoptr(SgGraph) graph = random_graph(random, n, n * n / 25);
        g_autofree bool *structural = g_new(bool, graph->edge_count);
        SgLayoutOptions options = {.start = SG_NONE, .structural = structural};
        g_free(place_nodes(graph, options, NULL));
        g_autoptr(SgGraph) whole = undirected_part(graph, NULL);
        g_autoptr(SgGraph) structure = undirected_part(graph, structural);
        g_assert_cmpuint(structure->edge_count / 2, <, 3 * n);
        g_autofree uint32_t *in_whole = sg_graph_depths(whole, 0, NULL);
        g_autofree uint32_t *in_structure = sg_graph_depths(structure, 0, NULL);
        for (uint32_t v = 0; v < n; v++)
            g_assert_true((in_whole[v] == SG_NONE) == (in_structure[v] == SG_NONE));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/backbone/sections-come-apart", test_sections_come_apart);
    g_test_add_func("/backbone/flat-site-is-one-cluster", test_flat_site_is_one_cluster);
    g_test_add_func("/backbone/structure-is-sparse-and-connected",
                    test_structure_is_sparse_and_connected);
    return g_test_run();
}
