/* The tree layout: the radial layout of the site tree, in which a ring is a level and not a click.
 */
#include "viz/layout/algorithms.h"

void sg_place_tree(const SgGraph *graph, const SgLayoutOptions *options, SgVec *points) {
    /* One more node stands for the root, so that a tree without a start page has one too. */
    uint32_t count = graph->node_count, top_count = 0, root = count;
    g_autofree SgEdge *edges = g_new(SgEdge, count);
    for (uint32_t node = 0; node < count; node++) {
        uint32_t parent = options->parents[node];
        edges[node] = (SgEdge){parent == SG_NONE ? count : parent, node, 1};
        if (parent == SG_NONE)
            root = top_count++ == 0 ? node : count;
        uint32_t link = parent == SG_NONE ? SG_NONE : sg_graph_find_edge(graph, parent, node);
        if (link != SG_NONE)
            options->structural[link] = true;
    }
    if (root < count)
        edges[root].source = root; /* A loop, which the graph drops. */
    g_autoptr(SgGraph) tree = sg_graph_new(root < count ? count : count + 1, edges, count);
    g_autofree bool *structural = g_new0(bool, (size_t)tree->edge_count + 1);
    g_autofree SgVec *places = g_new0(SgVec, tree->node_count);
    SgLayoutOptions radial = {.threads = options->threads, .start = root, .structural = structural};
    sg_place_radial(tree, &radial, places);
    memcpy(points, places, count * sizeof *points);
}
