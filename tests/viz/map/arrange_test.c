#include "tests/support/graphs.h"
#include "tests/support/pictures.h"
#include "viz/map/align.h"
#include "viz/map/arrange.h"

static SampleSite *styled_site(uint32_t node_count) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    SampleSite *site = sample_site(random_graph(random, node_count, 2 * node_count));
    g_assert_true(sg_style_nodes(site->nodes, &(SgStyleOptions){0}, NULL));
    return site;
}

static SgDisc *arranged(SampleSite *site, const char *layout) {
    sg_arrange_nodes(site->nodes, layout);
    SgDisc *discs = g_new(SgDisc, site->nodes->row_count);
    for (size_t i = 0; i < site->nodes->row_count; i++)
        discs[i] = (SgDisc){sample_cells(site, "x")[i].real, sample_cells(site, "y")[i].real,
                            sample_cells(site, "size")[i].real};
    return discs;
}

static void assert_apart(const SgDisc *discs, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            g_assert_cmpfloat(sg_length(discs[i].x - discs[j].x, discs[i].y - discs[j].y), >=,
                              discs[i].radius + discs[j].radius);
}

static void test_no_node_hides_another(void) {
    for (uint32_t count = 2; count <= SG_MAX_NODES_WITHOUT_OVERLAP; count *= 5) {
        g_autoptr(SampleSite) site = styled_site(count);
        g_autofree SgDisc *discs = arranged(site, NULL);
        assert_apart(discs, site->nodes->row_count);
    }
}

static void test_nodes_on_one_spot_come_apart(void) {
    g_autoptr(SampleSite) site = styled_site(300);
    for (size_t i = 0; i < 300; i++)
        sample_cells(site, "x")[i].real = sample_cells(site, "y")[i].real = i % 2 ? NAN : 0;
    g_autofree SgDisc *discs = arranged(site, NULL);
    assert_apart(discs, site->nodes->row_count);
}

static void test_outliers_do_not_shrink_the_rest(void) {
    g_autoptr(SampleSite) site = styled_site(400);
    sample_cells(site, "x")[398].real = 1e7;
    sample_cells(site, "y")[399].real = -1e5;
    g_autofree SgDisc *discs = arranged(site, NULL);
    SgBox all = sg_bounds(discs, 400);
    SgBox bulk = sg_bounds(discs, 398);
    g_assert_cmpfloat(bulk.width * bulk.height, >, 0.75 * all.width * all.height);
}

static void test_rings_stay_round(void) {
    g_autoptr(SampleSite) site = styled_site(20);
    for (int i = 0; i < 20; i++) {
        sample_cells(site, "x")[i].real = cos(i * G_PI / 10);
        sample_cells(site, "y")[i].real = sin(i * G_PI / 10);
    }
    g_autofree SgDisc *discs = arranged(site, "radial");
    for (int i = 0; i < 20; i++)
        g_assert_cmpfloat_with_epsilon(sg_length(discs[i].x, discs[i].y), discs[0].x, 1e-6);
}

static void test_bubbles_come_apart(void) {
    g_autoptr(SampleSite) site = styled_site(100);
    g_autofree SgDisc *discs = arranged(site, "sections");
    g_autoptr(SgCategories) sections =
        sg_categories_new(sg_table_find(site->nodes, "section"), 100);
    g_autoptr(GArray) bubbles = sg_find_bubbles(sections, discs, 100);
    g_assert_cmpuint(bubbles->len, ==, 5);
    assert_apart((void *)bubbles->data, bubbles->len);
}

static double distance(SgDisc a, SgDisc b) {
    return sg_length(a.x - b.x, a.y - b.y);
}

/* Two groups. Page 3 changes sides, and page 7 is new. */
static void test_aligning_moves_only_what_changed(void) {
    g_autoptr(SgGraph) old = graph_of(7, "0>1 0>4 1>2 2>1 1>3 3>1 4>5 5>4 4>6 6>4");
    g_autoptr(SgGraph) new = graph_of(8, "0>1 0>4 1>2 2>1 4>3 3>4 4>5 5>4 4>6 6>4 1>7 7>1");
    SgDisc before[] = {{0, 0, 5},   {-200, 0, 5}, {-220, 20, 5}, {-220, -20, 5},
                       {200, 0, 5}, {220, 20, 5}, {220, -20, 5}};
    SgDisc after[] = {{50, 0, 5},    {50, 300, 5},  {30, 320, 5},  {50, -300, 5},
                      {50, -300, 5}, {30, -320, 5}, {70, -320, 5}, {70, 320, 5}};
    const uint32_t partners[] = {0, 1, 2, 3, 4, 5, 6, SG_NONE};
    g_autofree bool *relinked =
        sg_align((SgVersionMap){old, 0, before}, (SgVersionMap){new, 0, after}, partners);
    for (uint32_t node = 0; node < 8; node++) {
        g_assert_true(relinked[node] == (node == 3));
        if (node != 3 && node != 7)
            g_assert_cmpfloat(distance(before[node], after[node]), ==, 0);
        for (uint32_t other = 0; other < node; other++)
            g_assert_cmpfloat(distance(after[node], after[other]), >=, 10);
    }
    g_assert_cmpfloat(distance(after[3], after[4]), <, 50);
    g_assert_cmpfloat(distance(after[7], after[1]), <, 50);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/arrange/no-node-hides-another", test_no_node_hides_another);
    g_test_add_func("/arrange/nodes-on-one-spot-come-apart", test_nodes_on_one_spot_come_apart);
    g_test_add_func("/arrange/outliers-do-not-shrink-the-rest",
                    test_outliers_do_not_shrink_the_rest);
    g_test_add_func("/arrange/rings-stay-round", test_rings_stay_round);
    g_test_add_func("/arrange/bubbles-come-apart", test_bubbles_come_apart);
    g_test_add_func("/align/moves-only-what-changed", test_aligning_moves_only_what_changed);
    return g_test_run();
}
