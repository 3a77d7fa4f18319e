#include "viz/layout/circle_packing.h"

#include <glib.h>

bool sg_disc_is_clear(SgDisc disc, const SgDisc *others, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (sg_length(others[i].x - disc.x, others[i].y - disc.y) < others[i].radius + disc.radius)
            return false;
    return true;
}

static void remove_obstacles_within(GArray *obstacles, double radius) {
    for (guint i = obstacles->len; i-- > 0;) {
        SgDisc disc = g_array_index(obstacles, SgDisc, i);
        if (sg_length(disc.x, disc.y) + disc.radius <= radius)
            g_array_remove_index_fast(obstacles, i);
    }
}

/* Places discs in one ring around the circle of radius `inner`, each in its own wedge. Returns how
 * many fit. */
static size_t fill_ring(SgDisc *discs, size_t count, double inner, const GArray *obstacles) {
    size_t placed = 0;
    for (double angle = 0; placed < count;) {
        SgDisc *disc = &discs[placed];
        double distance = inner + SG_PACKING_SLACK * disc->radius;
        double half_wedge = asin(SG_PACKING_SLACK * disc->radius / distance);
        if (angle + 2 * half_wedge > 2 * G_PI)
            break;
        disc->x = distance * cos(angle + half_wedge);
        disc->y = distance * sin(angle + half_wedge);
        bool fits = sg_disc_is_clear(*disc, (const SgDisc *)obstacles->data, obstacles->len);
        placed += fits;
        angle += fits ? 2 * half_wedge : half_wedge;
    }
    return placed;
}

/* A ring is as wide as its smallest disc. Larger ones stick out, and are obstacles for the next. */
void sg_pack_discs(SgDisc *discs, size_t count, size_t fixed_count) {
    if (count == 0)
        return;
    if (fixed_count == 0)
        discs[fixed_count++] = (SgDisc){0, 0, discs[0].radius};
    g_autoptr(GArray) obstacles = g_array_new(FALSE, FALSE, sizeof(SgDisc));
    g_array_append_vals(obstacles, discs, (guint)fixed_count);
    double inner = MAX(0, discs[0].radius - sg_length(discs[0].x, discs[0].y));
    for (size_t next = fixed_count; next < count;) {
        remove_obstacles_within(obstacles, inner);
        size_t placed = fill_ring(discs + next, count - next, inner, obstacles);
        g_array_append_vals(obstacles, discs + next, (guint)placed);
        next += placed;
        inner += 2 * SG_PACKING_SLACK * discs[placed ? next - 1 : next].radius;
    }
}
