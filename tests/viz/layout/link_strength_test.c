#include "tests/support/graphs.h"
#include "viz/layout/link_strength.h"

static uint32_t closest_to(const SgGraph *graph, uint32_t node) {
    g_auto(SgLinkStrengths) links = sg_link_strengths_of(graph, SG_NONE);
    SgIncidentEdge strongest;
    g_assert_cmpuint(sg_strongest_links(&links, node, &strongest, 1), ==, 1);
    return strongest.other;
}

static void test_menus_and_indexes_count_for_little(void) {
    g_autoptr(SgGraph) menu = graph_of(5, "0>1 0>2 3>1 4>1");
    g_assert_cmpuint(closest_to(menu, 0), ==, 2);
    g_autoptr(SgGraph) index = graph_of(5, "1>0 2>0 1>3 1>4");
    g_assert_cmpuint(closest_to(index, 0), ==, 2);
}

static void test_returned_link_is_one_strong_tie(void) {
    g_autoptr(SgGraph) graph = graph_of(3, "0>1 0>2 2>0");
    g_auto(SgLinkStrengths) links = sg_link_strengths_of(graph, SG_NONE);
    SgIncidentEdge strongest[3];
    g_assert_cmpuint(sg_strongest_links(&links, 0, strongest, 3), ==, 2);
    g_assert_cmpuint(strongest[0].other, ==, 2);
}

static void test_parent_is_not_the_index(void) {
    g_autoptr(SgGraph) graph = graph_of(6, "0>1 0>2 1>3 1>4 1>5 2>3");
    g_auto(SgLinkStrengths) links = sg_link_strengths_of(graph, 0);
    g_assert_cmpuint(links.parents[3].other, ==, 2);
    g_assert_cmpuint(links.parents[0].other, ==, SG_NONE);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ties/menus-and-indexes", test_menus_and_indexes_count_for_little);
    g_test_add_func("/ties/returned-link", test_returned_link_is_one_strong_tie);
    g_test_add_func("/ties/parent-is-not-the-index", test_parent_is_not_the_index);
    return g_test_run();
}
