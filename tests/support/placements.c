#include "tests/support/placements.h"

enum { NEIGHBOURS = 5, PAGES_PER_STRAY_LINK = 4 };

SgVec *place_nodes(const SgGraph *graph, SgLayoutOptions options, const char *const *sections) {
    g_autoptr(SgTable) nodes = sg_table_new(graph->node_count);
    SgCell *cells = sg_table_add(nodes, "section", SG_TEXT);
    for (uint32_t v = 0; sections && v < graph->node_count; v++)
        cells[v].text = sections[v];
    g_autofree uint32_t *parents = g_new(uint32_t, (size_t)graph->node_count + 1);
    if (options.kind == SG_LAYOUT_TREE && !options.parents) {
        g_free(sg_graph_depths(graph, options.start, parents));
        options.parents = parents;
    }
    sg_layout(graph, &options, nodes);
    const SgCell *x = sg_table_cells(nodes, "x");
    const SgCell *y = sg_table_cells(nodes, "y");
    SgVec *points = g_new0(SgVec, graph->node_count + 1);
    for (uint32_t v = 0; v < graph->node_count; v++) {
        g_assert_true(isfinite(x[v].real) && isfinite(y[v].real));
        points[v] = (SgVec){(float)x[v].real, (float)y[v].real};
    }
    return points;
}

float least_distance(const SgVec *points, uint32_t count) {
    float least = INFINITY;
    for (uint32_t a = 0; a < count; a++)
        for (uint32_t b = 0; b < a; b++)
            least = MIN(least, sg_vec_distance(points[a], points[b]));
    return least;
}

float extent_of(const SgVec *points, uint32_t count) {
    SgVec low = points[0];
    SgVec high = points[0];
    for (uint32_t v = 0; v < count; v++) {
        low = (SgVec){MIN(low.x, points[v].x), MIN(low.y, points[v].y)};
        high = (SgVec){MAX(high.x, points[v].x), MAX(high.y, points[v].y)};
    }
    return MAX(high.x - low.x, high.y - low.y);
}

double neighbours_in_own_group(const SgVec *points, uint32_t count, uint32_t group_size) {
    g_autofree float *distances = g_new0(float, count);
    uint32_t hits = 0;
    for (uint32_t v = 0; v < count; v++) {
        for (uint32_t other = 0; other < count; other++)
            distances[other] = other == v ? INFINITY : sg_vec_distance(points[v], points[other]);
        for (int i = 0; i < NEIGHBOURS; i++) {
            uint32_t nearest = 0;
            for (uint32_t other = 0; other < count; other++)
                nearest = distances[other] < distances[nearest] ? other : nearest;
            distances[nearest] = INFINITY;
            hits += nearest / group_size == v / group_size;
        }
    }
    return (double)hits / count / NEIGHBOURS;
}

bool grid_lies_flat(const SgVec *points, uint32_t width, uint32_t height) {
    uint32_t clockwise = 0;
    for (uint32_t v = 0; v < width * (height - 1); v++) {
        if ((v + 1) % width == 0)
            continue;
        SgVec falling = sg_vec_subtract(points[v + width + 1], points[v]);
        SgVec rising = sg_vec_subtract(points[v + 1], points[v + width]);
        clockwise += falling.x * rising.y > falling.y * rising.x;
    }
    return clockwise == 0 || clockwise == (width - 1) * (height - 1);
}

SgGraph *site_with_menu(GRand *random, uint32_t section_count, uint32_t size) {
    uint32_t n = section_count * size;
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(SgEdge));
    for (uint32_t v = 0; v < n; v++) {
        for (uint32_t section = 0; section < section_count; section++)
            g_array_append_vals(edges, &(SgEdge){v, section * size, 1}, 1);
        uint32_t head = v / size * size;
        SgEdge own[] = {
            {head, v, 1},
            {v, head + g_rand_int(random) % size, 1},
            {v, head + g_rand_int(random) % size, 1},
            {v, v % PAGES_PER_STRAY_LINK == 1 ? g_rand_int(random) % n : v, 1},
        };
        g_array_append_vals(edges, own, G_N_ELEMENTS(own));
    }
    return sg_graph_new(n, (SgEdge *)edges->data, edges->len);
}
