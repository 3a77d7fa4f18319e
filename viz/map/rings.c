#include "viz/map/rings.h"

#include "viz/shapes.h"
#include "viz/text.h"
#include "viz/wording.h"

enum { MAX_RINGS = 24 };

GArray *sg_find_rings(const SgScene *scene, const SgDisc *discs) {
    GArray *rings = g_array_new(false, false, sizeof(SgDisc));
    if (scene->map->start == SG_NONE)
        return rings;
    SgDisc centre = discs[scene->map->start];
    const SgColumn *depths = sg_table_find(scene->map->nodes, "depth");
    double distances[MAX_RINGS] = {0};
    uint32_t counts[MAX_RINGS] = {0};
    double smallest_dot = INFINITY;
    for (uint32_t node = 0; node < scene->node_count; node++) {
        double depth = sg_column_number(depths, node);
        smallest_dot = MIN(smallest_dot, discs[node].radius);
        if (depth >= 1 && depth <= MAX_RINGS) {
            distances[(int)depth - 1] +=
                sg_length(discs[node].x - centre.x, discs[node].y - centre.y);
            counts[(int)depth - 1]++;
        }
    }
    for (int ring = 0; ring < MAX_RINGS && counts[ring] > 0; ring++) {
        double radius = distances[ring] / counts[ring];
        /* The rings of a spiral tail are too close together to draw. */
        if (ring > 0 && radius - centre.radius < 2 * smallest_dot)
            break;
        centre.radius = radius;
        g_array_append_val(rings, centre);
    }
    return rings;
}

void sg_draw_rings(SgCanvas *canvas, const SgPlot *plot, const GArray *rings) {
    for (size_t ring = 0; ring < rings->len; ring++) {
        sg_trace_disc(canvas, g_array_index(rings, SgDisc, ring));
        sg_stroke(canvas, 0.07 * plot->text_size, SG_COLOR_MUTED, 0.45);
    }
}

/* The first free place on the ring, clockwise from its top. */
static bool place_on_ring(SgLabelPlacer *placer, SgDisc ring, SgLabelRequest request,
                          SgBox *place) {
    enum { PLACES = 24 };
    for (int step = 0; step < PLACES; step++) {
        double angle = 2 * G_PI * step / PLACES;
        request.anchor =
            (SgDisc){ring.x + ring.radius * sin(angle), ring.y - ring.radius * cos(angle), 0};
        if (sg_label_placer_place(placer, request, place))
            return true;
    }
    return false;
}

void sg_label_rings(SgCanvas *canvas, const SgPlot *plot, SgLabelPlacer *placer,
                    const GArray *rings) {
    double size = 0.85 * plot->text_size;
    for (unsigned ring = 0; ring < rings->len; ring++) {
        SgDisc circle = g_array_index(rings, SgDisc, ring);
        g_auto(SgTypeset) text =
            sg_typeset(canvas, sg_counted(ring + 1, "click").text,
                       (SgTextStyle){size, SG_COLOR_WHITE, true, .align = SG_CENTER});
        SgLabelRequest request = {
            .width = text.width + size,
            .height = text.height,
            .max_hidden = plot->scene->node_count <= SG_SMALL_SITE_PAGES ? 0.1 : INFINITY};
        SgBox place;
        if (!place_on_ring(placer, circle, request, &place))
            continue;
        sg_trace_rounded_box(canvas, place, 0.3 * size);
        sg_fill(canvas, SG_COLOR_MUTED, 1);
        sg_draw_typeset(canvas, &text, place.x + place.width / 2, place.y);
    }
}
