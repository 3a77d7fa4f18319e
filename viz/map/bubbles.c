#include "viz/map/bubbles.h"

#include "viz/shapes.h"

enum { MAX_ARROWS = 24 };

void sg_draw_bubbles(SgCanvas *canvas, const SgScene *scene, const GArray *bubbles, double unit) {
    for (uint32_t section = 0; section < bubbles->len; section++) {
        SgColor color = sg_scene_section_color(scene, section);
        sg_trace_disc(canvas, g_array_index(bubbles, SgDisc, section));
        sg_set_color(canvas, color, 0.1);
        cairo_fill_preserve(canvas->cairo);
        sg_stroke(canvas, 0.08 * unit, color, 0.8);
    }
}

static SgPoint towards(SgPoint from, SgPoint to, double distance) {
    double share = distance / MAX(sg_length(to.x - from.x, to.y - from.y), 1e-9);
    return (SgPoint){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

/* The arrow curves to its right, so that it does not overlap the one in the other direction. */
static void draw_arrow(SgCanvas *canvas, SgDisc source, SgDisc target, double width, double unit,
                       SgColor color) {
    SgPoint from = {source.x, source.y};
    SgPoint to = {target.x, target.y};
    double distance = sg_length(to.x - from.x, to.y - from.y);
    double gap = distance - source.radius - target.radius;
    if (gap < 0.4 * unit)
        return;
    SgPoint middle = towards(from, to, source.radius + gap / 2);
    double bend = (0.07 * gap + 0.9 * unit) / distance;
    SgPoint control = {middle.x - (to.y - from.y) * bend, middle.y + (to.x - from.x) * bend};
    SgPoint tail = towards(from, control, source.radius);
    SgPoint tip = towards(to, control, target.radius + 0.1 * unit);
    double head = MIN(0.45 * unit + 1.4 * width, 0.6 * gap);
    SgPoint head_base = towards(tip, control, head);
    SgPoint cubic_controls[] = {
        {(tail.x + 2 * control.x) / 3, (tail.y + 2 * control.y) / 3},
        {(head_base.x + 2 * control.x) / 3, (head_base.y + 2 * control.y) / 3}};
    cairo_move_to(canvas->cairo, tail.x, tail.y);
    cairo_curve_to(canvas->cairo, cubic_controls[0].x, cubic_controls[0].y, cubic_controls[1].x,
                   cubic_controls[1].y, head_base.x, head_base.y);
    sg_stroke(canvas, MIN(width, 0.6 * head), color, 0.6);
    sg_trace_arrowhead(canvas, control, tip, head);
    sg_fill(canvas, color, 0.8);
}

static int heavier_first(const void *a, const void *b) {
    uint32_t left = ((const SgEdge *)a)->weight;
    uint32_t right = ((const SgEdge *)b)->weight;
    return (left < right) - (left > right);
}

GArray *sg_find_section_flows(const SgScene *scene, uint32_t count) {
    g_autofree uint32_t *links = sg_scene_section_links(scene, count);
    GArray *arrows = g_array_new(false, false, sizeof(SgEdge));
    for (uint32_t pair = 0; pair < count * count; pair++) {
        SgEdge arrow = {pair / count, pair % count, links[pair]};
        if (arrow.weight > 0 && arrow.source != arrow.target)
            g_array_append_val(arrows, arrow);
    }
    g_array_sort(arrows, heavier_first);
    return g_array_set_size(arrows, MIN(arrows->len, MAX_ARROWS));
}

void sg_draw_arrows(SgCanvas *canvas, const SgScene *scene, const GArray *bubbles, double unit) {
    g_autoptr(GArray) arrows = sg_find_section_flows(scene, bubbles->len);
    for (uint32_t rank = arrows->len; rank-- > 0;) {
        SgEdge arrow = g_array_index(arrows, SgEdge, rank);
        double share = (double)arrow.weight / g_array_index(arrows, SgEdge, 0).weight;
        SgColor color = sg_scene_section_color(scene, arrow.source);
        draw_arrow(canvas, g_array_index(bubbles, SgDisc, arrow.source),
                   g_array_index(bubbles, SgDisc, arrow.target),
                   unit * (0.05 + 0.6 * pow(share, 0.7)), unit,
                   color == SG_COLOR_NEUTRAL ? SG_COLOR_MUTED : color);
    }
}
