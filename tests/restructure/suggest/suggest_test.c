#include "restructure/suggest/suggest.h"
#include "tests/support/graphs.h"

enum { NODES = 60 };

static uint64_t depth_sum(const GArray *edges) {
    g_autoptr(SgGraph) graph = sg_graph_new(NODES, (SgEdge *)edges->data, edges->len);
    g_autofree uint32_t *depths = sg_graph_depths(graph, 0, NULL);
    uint64_t sum = 0;
    for (uint32_t node = 0; node < NODES; node++)
        sum += depths[node];
    return sum;
}

static bool is_allowed(const SgSuggestInput *input, uint32_t source, uint32_t target) {
    return input->eligible[source] && input->eligible[target] &&
           input->sections[source] == input->sections[target];
}

static uint64_t best_gain_by_trying_all(const SgSuggestInput *input, GArray *edges) {
    uint64_t before = depth_sum(edges), best = 0;
    for (uint32_t source = 0; source < NODES; source++)
        for (uint32_t target = 0; target < NODES; target++) {
            if (!is_allowed(input, source, target))
                continue;
            g_array_append_vals(edges, &(SgEdge){source, target, 1}, 1);
            uint64_t gain = before - depth_sum(edges);
            best = MAX(best, gain);
            g_array_set_size(edges, edges->len - 1);
        }
    return best;
}

static void check_random_site(GRand *random) {
    uint32_t sections[NODES], communities[NODES];
    bool eligible[NODES];
    SgUrlRecord urls[NODES];
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(SgEdge));
    for (int node = 0; node < NODES; node++) {
        sections[node] = g_rand_int_range(random, 0, 8);
        communities[node] = node;
        eligible[node] = g_rand_int_range(random, 0, 8) > 0;
        urls[node].url = "/page";
        for (int k = 0; node > 0 && k < 2; k++) {
            SgEdge edge = {g_rand_int_range(random, MAX(0, node - 4), node + 2 * k) % NODES, node,
                           1};
            g_array_append_val(edges, edge);
        }
    }
    g_autoptr(SgGraph) graph = sg_graph_new(NODES, (SgEdge *)edges->data, edges->len);
    SgSuggestInput input = {graph, 0, sections, communities, urls, eligible};
    g_autoptr(GArray) links = sg_suggest_links(&input, 4);
    g_assert_cmpuint(links->len, ==, 4);
    for (guint i = 0; i < links->len; i++) {
        const SgSuggestion *link = &g_array_index(links, SgSuggestion, i);
        g_assert_true(is_allowed(&input, link->source, link->target));
        g_assert_cmpuint(link->gain, ==, best_gain_by_trying_all(&input, edges));
        uint64_t before = depth_sum(edges);
        g_array_append_vals(edges, &(SgEdge){link->source, link->target, 1}, 1);
        g_assert_cmpuint(link->gain, ==, before - depth_sum(edges));
    }
}

static void test_each_link_is_the_best_and_its_gain_exact(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 10; round++)
        check_random_site(random);
}

/* Too long to try every page. A link to page k saves k - 1 clicks for each of n - k pages. */
static void test_a_long_chain_is_cut_in_the_middle(void) {
    enum { LENGTH = 100001 };
    g_autoptr(SgGraph) graph = chain_graph(LENGTH);
    g_autofree uint32_t *groups = g_new0(uint32_t, LENGTH);
    g_autofree bool *eligible = g_new(bool, LENGTH);
    g_autofree SgUrlRecord *urls = g_new(SgUrlRecord, LENGTH);
    for (uint32_t node = 0; node < LENGTH; node++) {
        eligible[node] = true;
        urls[node].url = "/page";
    }
    SgSuggestInput input = {graph, 0, groups, groups, urls, eligible};
    g_autoptr(GArray) links = sg_suggest_links(&input, 1);
    g_assert_cmpuint(g_array_index(links, SgSuggestion, 0).target, ==, 50001);
    g_assert_cmpuint(g_array_index(links, SgSuggestion, 0).gain, ==, 50000ULL * 50000);
}

static void test_links_join_related_pages_only(void) {
    g_autoptr(SgGraph) graph = chain_graph(6);
    SgUrlRecord urls[] = {{"/"}, {"/a/x"}, {"/b/x"}, {"/c/x"}, {"/d/x"}, {"/e/x"}};
    uint32_t sections[] = {0, 1, 2, 3, 4, 5}, communities[] = {0, 1, 2, 3, 4, 5};
    bool eligible[] = {true, true, true, true, true, true};
    SgSuggestInput input = {graph, 0, sections, communities, urls, eligible};
    g_autoptr(GArray) none = sg_suggest_links(&input, 1);
    g_assert_cmpuint(none->len, ==, 0);

    communities[1] = communities[2] = communities[3] = 0;
    g_autoptr(GArray) shortcut = sg_suggest_links(&input, 1);
    const SgSuggestion *link = (SgSuggestion *)shortcut->data;
    g_assert_true(link->source == 1 && link->target == 3 &&
                  link->relation == SG_RELATION_COMMUNITY);

    urls[4].url = "/d/index.html";
    g_autoptr(GArray) from_home = sg_suggest_links(&input, 1);
    link = (SgSuggestion *)from_home->data;
    g_assert_true(link->source == 0 && link->target == 4 &&
                  link->relation == SG_RELATION_SUBFOLDER);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/suggest/best-and-exact", test_each_link_is_the_best_and_its_gain_exact);
    g_test_add_func("/suggest/long-chain", test_a_long_chain_is_cut_in_the_middle);
    g_test_add_func("/suggest/related", test_links_join_related_pages_only);
    return g_test_run();
}
