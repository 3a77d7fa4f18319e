#include "viz/map/plot.h"

#include "viz/map/bubbles.h"
#include "viz/map/labels.h"
#include "viz/map/raster.h"
#include "viz/map/rings.h"
#include "viz/map/tree_plot.h"
#include "viz/shapes.h"

enum {
    MAX_STROKED_LINKS = 2000,
    MAX_ARROWHEADS = 400,
    MAX_SHAPES_IN_PNG = 300,
    MAX_CLICKABLE_PAGES = 300,
};

static const double max_scale = 1.1;

/* The rings or bubbles of the layout. */
static GArray *find_guides(const SgScene *scene, const SgDisc *discs) {
    if (scene->shape == SG_SHAPE_RINGS)
        return sg_find_rings(scene, discs);
    if (scene->shape == SG_SHAPE_BUBBLES)
        return sg_find_bubbles(scene->sections, discs, scene->node_count);
    return g_array_new(false, false, sizeof(SgDisc));
}

static void move_onto_canvas(SgDisc *discs, size_t count, SgBox from, SgBox to) {
    double scale = MIN(MIN(to.width / from.width, to.height / from.height), max_scale);
    for (size_t i = 0; i < count; i++)
        discs[i] = (SgDisc){
            to.x + to.width / 2 + (discs[i].x - from.x - from.width / 2) * scale,
            to.y + to.height / 2 - (discs[i].y - from.y - from.height / 2) * scale,
            discs[i].radius * scale,
        };
}

/* Sets a minimum radius: on a huge site, overlapping dots are better than invisible ones. */
static void keep_visible(const SgPlot *plot) {
    const SgScene *scene = plot->scene;
    for (uint32_t node = 0; node < scene->node_count; node++) {
        double min_radius = plot->text_size * (node == scene->map->start ? 0.3 : 0.055);
        plot->discs[node].radius = MAX(plot->discs[node].radius, min_radius);
    }
}

GArray *sg_plot_fit(SgPlot *plot, const SgScene *scene, SgPlotOptions options) {
    SgBox frame = sg_box_grown(options.box, -1.8 * options.text_size);
    *plot = (SgPlot){.scene = scene,
                     .box = options.box,
                     .text_size = options.text_size,
                     .labels_only_marked = options.labels_only_marked};
    plot->discs = options.discs ? g_memdup2(options.discs, (scene->node_count + 1) * sizeof(SgDisc))
                                : sg_arrange(scene->map->nodes, scene->style->sizes, scene->shape,
                                             frame.width / frame.height);
    GArray *guides = find_guides(scene, plot->discs);
    SgBox bounds = options.discs ? options.bounds : sg_bounds(plot->discs, scene->node_count);
    if (guides->len > 0)
        bounds = sg_box_union(bounds, sg_bounds((void *)guides->data, guides->len));
    move_onto_canvas(plot->discs, scene->node_count, bounds, frame);
    move_onto_canvas((void *)guides->data, guides->len, bounds, frame);
    if (scene->node_count > SG_MAX_NODES_WITHOUT_OVERLAP)
        keep_visible(plot);
    return guides;
}

static int compare_sizes(const void *a, const void *b, void *data) {
    const double *sizes = data;
    double difference = sizes[*(const uint32_t *)a] - sizes[*(const uint32_t *)b];
    return (difference > 0) - (difference < 0);
}

/* The largest last, and among equals the lowest number. */
static uint32_t *painting_order(const SgScene *scene) {
    uint32_t *order = g_new0(uint32_t, scene->node_count + 1);
    for (uint32_t i = 0; i < scene->node_count; i++)
        order[i] = scene->node_count - 1 - i;
    g_qsort_with_data(order, (int)scene->node_count, sizeof *order, compare_sizes,
                      scene->style->sizes);
    return order;
}

static void stroke_link(SgCanvas *canvas, const SgPlot *plot, uint32_t source, uint32_t target,
                        bool is_structural) {
    const SgScene *scene = plot->scene;
    SgPoint from = {plot->discs[source].x, plot->discs[source].y};
    SgDisc to = plot->discs[target];
    double unit = plot->text_size;
    sg_trace_line(canvas, from, (SgPoint){to.x, to.y});
    if (!is_structural) {
        double others = scene->map->graph->edge_count - scene->structural_count;
        sg_stroke(canvas, 0.045 * unit, SG_COLOR_MUTED, MIN(2 / sqrt(others), 0.25));
        return;
    }
    SgColor color = sg_scene_link_color(scene, source, target);
    double opacity = MIN(6.0 / sqrt(scene->structural_count), 0.5);
    sg_stroke(canvas, 0.08 * unit, color, opacity);
    double length = sg_length(to.x - from.x, to.y - from.y);
    if (scene->structural_count > MAX_ARROWHEADS || length == 0)
        return;
    double rim = (to.radius + 0.1 * unit) / length;
    sg_trace_arrowhead(canvas, from,
                       (SgPoint){to.x + (from.x - to.x) * rim, to.y + (from.y - to.y) * rim},
                       0.45 * unit);
    sg_fill(canvas, color, opacity + 0.25);
}

static void stroke_links(SgCanvas *canvas, const SgPlot *plot, bool structural) {
    const SgGraph *graph = plot->scene->map->graph;
    for (uint32_t node = 0; node < graph->node_count; node++)
        for (uint32_t edge = graph->first[node]; edge < graph->first[node + 1]; edge++)
            if (sg_scene_is_structural(plot->scene, edge) == structural)
                stroke_link(canvas, plot, node, graph->target[edge], structural);
}

void sg_draw_mark_ring(SgCanvas *canvas, SgDisc page) {
    SgMarkRing mark = sg_mark_ring(page);
    sg_trace_disc(canvas, (SgDisc){page.x, page.y, mark.outer.radius - mark.width / 2});
    sg_stroke(canvas, mark.width, SG_COLOR_TEXT, 1);
}

static void draw_pages(SgCanvas *canvas, const SgPlot *plot, const uint32_t *pages, size_t count) {
    const SgScene *scene = plot->scene;
    const SgCell *urls = sg_table_cells(scene->map->nodes, "url");
    for (size_t i = 0; i < count; i++) {
        SgDisc disc = plot->discs[pages[i]];
        if (disc.radius > 0.2 * plot->text_size)
            sg_fill_disc(canvas,
                         (SgDisc){disc.x, disc.y, disc.radius + sg_outline_width(plot, pages[i])},
                         SG_COLOR_WHITE);
        sg_fill_disc(canvas, disc, scene->style->colors[pages[i]]);
        if (count - i <= MAX_CLICKABLE_PAGES)
            sg_canvas_link(canvas, sg_box_around(disc), urls[pages[i]].text);
    }
    for (size_t i = 0; i < count; i++)
        if (sg_scene_is_marked(scene, pages[i]))
            sg_draw_mark_ring(canvas, plot->discs[pages[i]]);
}

static void draw_labels(SgCanvas *canvas, const SgPlot *plot, const GArray *guides,
                        const uint32_t *order) {
    g_auto(SgLabeller) labeller = sg_labeller_begin(canvas, plot, order);
    if (plot->scene->shape == SG_SHAPE_RINGS)
        sg_label_rings(canvas, plot, labeller.placer, guides);
    sg_label_sections(&labeller, guides);
    sg_label_pages(&labeller);
}

static void draw_tree(SgCanvas *canvas, const SgScene *scene, SgPlotOptions options) {
    double size = options.text_size;
    SgBox box = {options.box.x, options.box.y + size, options.box.width,
                 options.box.height - 2 * size};
    g_autoptr(SgTreePlot) plot =
        sg_tree_plot_new(scene, box.width, box.height, 0.9 * size, 1.3 * size);
    sg_draw_tree_plot(canvas, plot, (SgPoint){box.x, box.y});
}

void sg_draw_plot(SgCanvas *canvas, const SgScene *scene, SgPlotOptions options) {
    if (scene->shape == SG_SHAPE_TREE) {
        draw_tree(canvas, scene, options);
        return;
    }
    SgPlot plot;
    g_autoptr(GArray) guides = sg_plot_fit(&plot, scene, options);
    g_autofree uint32_t *order = painting_order(scene);

    bool has_links = scene->shape != SG_SHAPE_BUBBLES;
    uint32_t max_shapes = canvas->format == SG_PICTURE_PNG ? MAX_SHAPES_IN_PNG : options.max_shapes;
    SgRasterContent raster = {.pages = order,
                              .page_count = scene->node_count - MIN(scene->node_count, max_shapes)};
    raster.links =
        has_links && (raster.page_count > 0 || scene->map->graph->edge_count > MAX_STROKED_LINKS);
    if (raster.links || raster.page_count > 0)
        sg_draw_raster(canvas, &plot, raster);
    if (has_links && !raster.links) {
        stroke_links(canvas, &plot, false);
        stroke_links(canvas, &plot, true);
    }
    if (scene->shape == SG_SHAPE_RINGS)
        sg_draw_rings(canvas, &plot, guides);
    if (scene->shape == SG_SHAPE_BUBBLES) {
        sg_draw_bubbles(canvas, scene, guides, plot.text_size);
        sg_draw_arrows(canvas, scene, guides, plot.text_size);
    }
    draw_pages(canvas, &plot, order + raster.page_count, scene->node_count - raster.page_count);
    draw_labels(canvas, &plot, guides, order);
    g_free(plot.discs);
}
