#include "viz/layout/layout.h"

#include "base/parallel.h"
#include "viz/layout/algorithms.h"
#include "viz/layout/components.h"

#include <string.h>

const char *const sg_layout_names[] = {
    [SG_LAYOUT_BACKBONE] = "backbone", [SG_LAYOUT_YIFAN_HU] = "yifan-hu",
    [SG_LAYOUT_RADIAL] = "radial",     [SG_LAYOUT_SECTIONS] = "sections",
    [SG_LAYOUT_TREE] = "tree",         NULL,
};

static void place_yifan_hu(const SgGraph *graph, const SgLayoutOptions *options, SgVec *points) {
    g_autoptr(SgNetwork) network = sg_network_of_graph(graph);
    SgForceModel model = {.threads = options->threads};
    sg_place_components(network, &model, options->seed, points);
    memset(options->structural, true, graph->edge_count);
}

static void place(const SgGraph *graph, SgLayoutOptions options, const SgTable *nodes,
                  SgVec *points) {
    g_autofree bool *scratch =
        options.structural ? NULL : g_new(bool, (size_t)graph->edge_count + 1);
    options.structural = scratch ? scratch : options.structural;
    memset(options.structural, false, graph->edge_count);
    options.threads = sg_thread_count(options.threads);
    switch (options.kind) {
    case SG_LAYOUT_BACKBONE:
        sg_place_backbone(graph, &options, points);
        break;
    case SG_LAYOUT_YIFAN_HU:
        place_yifan_hu(graph, &options, points);
        break;
    case SG_LAYOUT_RADIAL:
        sg_place_radial(graph, &options, points);
        break;
    case SG_LAYOUT_SECTIONS:
        sg_place_sections(graph, sg_table_find(nodes, "section"), points);
        break;
    case SG_LAYOUT_TREE:
        sg_place_tree(graph, &options, points);
        break;
    }
}

/* Hundredths are finer than any drawing, and short in a table. Adding 0 turns -0 into 0. */
static double rounded(float coordinate) {
    return round(coordinate * 100.0) / 100 + 0.0;
}

void sg_layout(const SgGraph *graph, const SgLayoutOptions *options, SgTable *nodes) {
    g_autofree SgVec *points = g_new0(SgVec, (size_t)graph->node_count + 1);
    if (graph->node_count > 0)
        place(graph, *options, nodes, points);
    SgCell *x = sg_table_add(nodes, "x", SG_REAL);
    SgCell *y = sg_table_add(nodes, "y", SG_REAL);
    for (uint32_t v = 0; v < graph->node_count; v++) {
        x[v].real = rounded(points[v].x);
        y[v].real = rounded(points[v].y);
    }
}
