#include "viz/map/labels.h"

#include "viz/shapes.h"
#include "viz/text.h"

enum {
    MIN_NAMED_SECTIONS = 18,
    ROOM_PER_SECTION_NAME = 120, /* In squares of the text size. */
    TOP_PAGES = 8,
    MAX_CANDIDATES = 250,
};

static uint32_t page_of_rank(const SgLabeller *labeller, uint32_t rank) {
    return labeller->order[labeller->plot->scene->node_count - 1 - rank];
}

SgLabeller sg_labeller_begin(SgCanvas *canvas, const SgPlot *plot, const uint32_t *order) {
    const SgScene *scene = plot->scene;
    SgLabeller labeller = {canvas, plot, order,
                           sg_label_placer_new(plot->box, plot->discs, scene->node_count),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (scene->map->start != SG_NONE)
        sg_label_placer_reserve(labeller.placer, sg_box_around(plot->discs[scene->map->start]));
    for (uint32_t rank = 0; rank < MIN(scene->node_count, TOP_PAGES); rank++) {
        SgDisc disc = plot->discs[page_of_rank(&labeller, rank)];
        disc.radius *= 0.8;
        sg_label_placer_reserve(labeller.placer, sg_box_around(disc));
    }
    return labeller;
}

void sg_labeller_clear(SgLabeller *labeller) {
    sg_label_placer_free(labeller->placer);
    g_hash_table_unref(labeller->names);
}

/* Its name, in a frame of its colour. */
static void label_section(const SgLabeller *labeller, SgSectionLabel label) {
    SgDisc anchor = label.anchor;
    SgCanvas *canvas = labeller->canvas;
    const SgPlot *plot = labeller->plot;
    const SgScene *scene = plot->scene;
    double size = plot->text_size * label.emphasis;
    SgColor color = sg_scene_section_color(scene, label.section);
    g_autofree char *name = sg_scene_section_name(scene, label.section);
    g_auto(SgTypeset) text =
        sg_typeset(canvas, name,
                   (SgTextStyle){size, sg_color_mix(color, SG_COLOR_TEXT, 0.55), true, SG_CENTER,
                                 13 * size, .is_path = true});
    SgLabelRequest overlapping = {anchor, text.width + 1.3 * size, text.height + 0.45 * size,
                                  (anchor.radius > 0 ? 1 : 4) * plot->text_size, INFINITY};
    SgLabelRequest clear = {anchor, overlapping.width, overlapping.height,
                            1.5 * overlapping.max_distance, 0};
    SgBox place;
    if (!(scene->node_count <= SG_SMALL_SITE_PAGES &&
          sg_label_placer_place(labeller->placer, clear, &place)) &&
        !sg_label_placer_place(labeller->placer, overlapping, &place))
        return;
    g_hash_table_add(labeller->names, g_steal_pointer(&name));
    SgBox frame = sg_box_grown(place, -0.15 * size);
    sg_trace_rounded_box(canvas, frame, frame.height / 2);
    sg_set_color(canvas, SG_COLOR_WHITE, 0.93);
    cairo_fill_preserve(canvas->cairo);
    sg_stroke(canvas, 0.1 * size, color, 1);
    sg_draw_typeset(canvas, &text, place.x + place.width / 2,
                    place.y + (place.height - text.height) / 2);
}

/* The weighted mean of a section's pages around the one with the most close neighbours. The plain
 * mean could fall between two parts of the section, among the pages of another. */
static SgDisc densest_point(const SgPlot *plot, uint32_t section) {
    enum { SAMPLE_SIZE = 200 };
    const SgCategories *sections = plot->scene->sections;
    SgDisc sample[SAMPLE_SIZE];
    size_t count = 0;
    uint32_t stride = 1 + sections->items[section].size / SAMPLE_SIZE;
    for (uint32_t node = 0, seen = 0; node < plot->scene->node_count; node++)
        if (sections->of_row[node] == section && seen++ % stride == 0)
            sample[count++] = plot->discs[node];

    double share = (double)sections->items[section].size / plot->scene->node_count;
    double bandwidth = (0.12 + 0.5 * share) * MIN(plot->box.width, plot->box.height);
    SgDisc densest = {0};
    double max_weight = 0;
    for (size_t i = 0; i < count; i++) {
        SgPoint sum = {0, 0};
        double weights = 0;
        for (size_t j = 0; j < count; j++) {
            double distance = sg_length(sample[j].x - sample[i].x, sample[j].y - sample[i].y);
            double weight = MAX(1 - distance / bandwidth, 0);
            sum = (SgPoint){sum.x + weight * sample[j].x, sum.y + weight * sample[j].y};
            weights += weight;
        }
        if (weights > max_weight) {
            max_weight = weights;
            densest = (SgDisc){sum.x / weights, sum.y / weights, 0};
        }
    }
    return densest;
}

/* The top level is labelled only if it is large: otherwise its pages are scattered over the map. */
static bool needs_label(const SgScene *scene, uint32_t section) {
    const SgCategory *category = &scene->sections->items[section];
    double share = (double)category->size / scene->node_count;
    if (category->size < 3 || share == 1)
        return false;
    if (g_str_equal(category->name, "/"))
        return share > 0.2;
    return section < SG_MAIN_COLORS || share > 0.004;
}

static double room_of(const SgPlot *plot) {
    return plot->box.width * plot->box.height / (plot->text_size * plot->text_size);
}

GArray *sg_choose_section_labels(const SgPlot *plot, const GArray *guides) {
    const SgScene *scene = plot->scene;
    bool has_bubbles = scene->shape == SG_SHAPE_BUBBLES;
    uint32_t max_labels =
        MAX((uint32_t)(room_of(plot) / ROOM_PER_SECTION_NAME), MIN_NAMED_SECTIONS);
    if (has_bubbles)
        max_labels = MIN(max_labels, guides->len);
    GArray *labels = g_array_new(false, false, sizeof(SgSectionLabel));
    for (uint32_t section = 0; section < MIN(scene->sections->count, max_labels); section++) {
        if (!has_bubbles && !needs_label(scene, section))
            continue;
        double share = (double)scene->sections->items[section].size / scene->node_count;
        SgSectionLabel label = {
            .section = section,
            .anchor =
                has_bubbles ? g_array_index(guides, SgDisc, section) : densest_point(plot, section),
            .emphasis = 0.95 + 0.75 * sqrt(MIN(share, 0.4)),
        };
        g_array_append_val(labels, label);
    }
    return labels;
}

void sg_label_sections(const SgLabeller *labeller, const GArray *guides) {
    g_autoptr(GArray) labels = sg_choose_section_labels(labeller->plot, guides);
    for (guint i = 0; i < labels->len; i++)
        label_section(labeller, g_array_index(labels, SgSectionLabel, i));
}

/* A line from a page to a label that is not next to it. */
static void draw_leader_line(SgCanvas *canvas, SgDisc page, SgBox label, double text_size) {
    SgPoint end = {CLAMP(page.x, label.x, label.x + label.width),
                   CLAMP(page.y, label.y, label.y + label.height)};
    double length = sg_length(end.x - page.x, end.y - page.y);
    if (length < page.radius + 0.5 * text_size)
        return;
    double rim = page.radius / length;
    sg_trace_line(canvas,
                  (SgPoint){page.x + (end.x - page.x) * rim, page.y + (end.y - page.y) * rim}, end);
    sg_stroke(canvas, 0.06 * text_size, SG_COLOR_TEXT, 0.75);
}

static bool label_page(const SgLabeller *labeller, uint32_t node, bool is_top) {
    const SgPlot *plot = labeller->plot;
    const SgScene *scene = plot->scene;
    g_autofree char *name = sg_titles_short_name(scene->titles, node);
    if (g_hash_table_contains(labeller->names, name))
        return false;
    bool is_start = node == scene->map->start;
    double size = plot->text_size * (is_top ? 1 : 0.9);
    g_auto(SgTypeset) text = sg_typeset(
        labeller->canvas, name,
        (SgTextStyle){size, SG_COLOR_TEXT, is_start, SG_CENTER, 15 * size, .has_halo = true});
    SgDisc page =
        sg_scene_is_marked(scene, node) ? sg_mark_ring(plot->discs[node]).outer : plot->discs[node];
    bool is_small = scene->node_count <= SG_SMALL_SITE_PAGES;
    double max_hidden = is_small ? 0.005 : 0.25 * log10(scene->node_count) - 0.4;
    SgLabelRequest request = {
        .anchor = {page.x, page.y, page.radius + (is_top && !is_small ? 0.7 : 0.1) * size},
        .width = text.width + 0.5 * size,
        .height = text.height,
        .max_distance = is_top ? 4 * size : 0,
        .max_hidden = is_top ? INFINITY : max_hidden,
    };
    SgBox place;
    if (!sg_label_placer_place(labeller->placer, request, &place))
        return false;
    sg_label_placer_reserve(labeller->placer, sg_box_around(page));
    draw_leader_line(labeller->canvas, page, place, size);
    sg_draw_typeset(labeller->canvas, &text, place.x + place.width / 2, place.y);
    sg_canvas_link(labeller->canvas, place, sg_table_cells(scene->map->nodes, "url")[node].text);
    g_hash_table_add(labeller->names, g_steal_pointer(&name));
    return true;
}

/* Labels pages from the largest down. Returns how many of the `wanted` labels were not placed. */
static int label_largest(const SgLabeller *labeller, bool marked, int wanted) {
    const SgScene *scene = labeller->plot->scene;
    uint32_t tried = 0;
    for (uint32_t rank = 0; rank < scene->node_count && tried < MAX_CANDIDATES && wanted > 0;
         rank++) {
        uint32_t node = page_of_rank(labeller, rank);
        if (node != scene->map->start && sg_scene_is_marked(scene, node) == marked &&
            (marked || !sg_scene_is_generated(scene, node)))
            wanted -= label_page(labeller, node, tried++ < TOP_PAGES);
    }
    return wanted;
}

/* The largest pages are concentrated in a few places. Each region that has no label yet gets that
 * of its largest page. */
static void label_empty_regions(const SgLabeller *labeller, int wanted) {
    const SgPlot *plot = labeller->plot;
    for (uint32_t rank = 0; rank < MIN(plot->scene->node_count / 3, 4 * MAX_CANDIDATES); rank++) {
        uint32_t node = page_of_rank(labeller, rank);
        SgBox around = sg_box_grown(sg_box_around(plot->discs[node]), 3 * plot->text_size);
        if (wanted > 0 && !sg_scene_is_generated(plot->scene, node) &&
            !sg_label_placer_is_taken(labeller->placer, around))
            wanted -= label_page(labeller, node, false);
    }
}

void sg_label_pages(const SgLabeller *labeller) {
    const SgPlot *plot = labeller->plot;
    const SgScene *scene = plot->scene;
    int wanted = (int)(room_of(plot) / (scene->node_count <= SG_SMALL_SITE_PAGES ? 70 : 280));
    if (scene->shape != SG_SHAPE_FREE)
        wanted /= scene->shape == SG_SHAPE_RINGS ? 2 : 4;
    if (scene->map->start != SG_NONE)
        label_page(labeller, scene->map->start, true);
    int unused = label_largest(labeller, true, wanted / 2);
    if (plot->labels_only_marked)
        return;
    label_largest(labeller, false, wanted - wanted / 2 + unused);
    if (scene->shape == SG_SHAPE_FREE)
        label_empty_regions(labeller, wanted);
}
