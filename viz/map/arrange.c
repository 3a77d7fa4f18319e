#include "viz/map/arrange.h"

#include <stdlib.h>

static const double default_aspect = 1.4;
static const double max_stretch = 1.45;

static const double min_frame_area = 350000; /* So that a few nodes are not drawn huge. */
static const double gap_to_radius = 0.6; /* Between two nodes, as a share of the smaller radius. */

typedef enum { AXIS_X, AXIS_Y } Axis;

static double *coordinate(SgDisc *disc, Axis axis) {
    return axis == AXIS_X ? &disc->x : &disc->y;
}

SgLayoutShape sg_shape_of_layout(const char *layout) {
    if (g_strcmp0(layout, "radial") == 0)
        return SG_SHAPE_RINGS;
    if (g_strcmp0(layout, "tree") == 0)
        return SG_SHAPE_TREE;
    return g_strcmp0(layout, "sections") == 0 ? SG_SHAPE_BUBBLES : SG_SHAPE_FREE;
}

static SgBox bounds_with(const SgDisc *discs, size_t count, double share_of_radius) {
    SgPoint low = {INFINITY, INFINITY};
    SgPoint high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        double reach = discs[i].radius * share_of_radius;
        low = (SgPoint){MIN(low.x, discs[i].x - reach), MIN(low.y, discs[i].y - reach)};
        high = (SgPoint){MAX(high.x, discs[i].x + reach), MAX(high.y, discs[i].y + reach)};
    }
    return count ? (SgBox){low.x, low.y, high.x - low.x, high.y - low.y} : (SgBox){0, 0, 1, 1};
}

SgBox sg_bounds(const SgDisc *discs, size_t count) {
    return bounds_with(discs, count, 1);
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

typedef struct {
    double low, high;
} Span;

/* The range from the 1st to the 99th percentile, estimated from a sample. */
static Span central_span(SgDisc *discs, size_t count, Axis axis) {
    enum { SAMPLE_SIZE = 4096 };
    double values[SAMPLE_SIZE];
    size_t taken = 0;
    for (size_t i = 0; i < count; i += 1 + count / SAMPLE_SIZE)
        values[taken++] = *coordinate(&discs[i], axis);
    qsort(values, taken, sizeof *values, compare_doubles);
    size_t outside = taken < 12 ? 0 : 1 + taken / 100;
    return (Span){values[outside], values[taken - 1 - outside]};
}

/* Moves outliers to within twice `share_of_span` of the central span, and keeps their order. */
static void compress_outliers(SgDisc *discs, size_t count, double share_of_span) {
    Span spans[] = {central_span(discs, count, AXIS_X), central_span(discs, count, AXIS_Y)};
    double reach = share_of_span * MAX(spans[0].high - spans[0].low, spans[1].high - spans[1].low);
    for (Axis axis = AXIS_X; axis <= AXIS_Y && reach > 0; axis++)
        for (size_t i = 0; i < count; i++) {
            double *value = coordinate(&discs[i], axis);
            double edge = CLAMP(*value, spans[axis].low - reach, spans[axis].high + reach);
            *value = edge + (*value - edge) * reach / (fabs(*value - edge) + reach);
        }
}

/* Makes the principal axis horizontal, or vertical in a tall frame, so that a map and its report
 * look alike. */
static void rotate_to_principal_axis(SgDisc *discs, size_t count, double aspect) {
    SgPoint mean = {0, 0};
    for (size_t i = 0; i < count; i++)
        mean = (SgPoint){mean.x + discs[i].x / (double)count, mean.y + discs[i].y / (double)count};
    double covariance = 0;
    double variance_difference = 0;
    for (size_t i = 0; i < count; i++) {
        discs[i].x -= mean.x;
        discs[i].y -= mean.y;
        covariance += 2 * discs[i].x * discs[i].y;
        variance_difference += discs[i].x * discs[i].x - discs[i].y * discs[i].y;
    }
    double angle = (aspect < 0.75 ? G_PI_2 : 0) - atan2(covariance, variance_difference) / 2;
    double cosine = cos(angle);
    double sine = sin(angle);
    for (size_t i = 0; i < count; i++)
        discs[i] = (SgDisc){discs[i].x * cosine - discs[i].y * sine,
                            discs[i].x * sine + discs[i].y * cosine, discs[i].radius};
}

static void scale(SgDisc *discs, size_t count, double x_factor, double y_factor) {
    for (size_t i = 0; i < count; i++) {
        discs[i].x *= x_factor;
        discs[i].y *= y_factor;
    }
}

static void stretch(SgDisc *discs, size_t count, double aspect) {
    SgBox box = bounds_with(discs, count, 0);
    if (box.width > 0 && box.height > 0)
        scale(discs, count, CLAMP(aspect * box.height / box.width, 1 / max_stretch, max_stretch),
              1);
}

/* A few deep pages would squeeze the inner rings, which hold the large ones. */
static void widen_inner_rings(SgDisc *discs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        double factor = pow(MAX(sg_length(discs[i].x, discs[i].y), 1e-9), -0.4);
        scale(&discs[i], 1, factor, factor);
    }
}

/* Scales the positions so that the nodes cover a set share of the frame. The share is lower for few
 * nodes, to leave space for labels. */
static void scale_to_density(SgDisc *discs, size_t count, double aspect, SgLayoutShape shape) {
    double covered = 0;
    for (size_t i = 0; i < count; i++)
        covered += G_PI * discs[i].radius * discs[i].radius;
    SgBox box = bounds_with(discs, count, 0);
    double height = MAX(box.height, box.width / aspect);
    double share = CLAMP(0.024 * log10((double)count), 0.05, 0.1);
    if (shape == SG_SHAPE_RINGS || shape == SG_SHAPE_TREE)
        share /= 2.5; /* Crowded nodes would be pushed off their rings. */
    double wanted = sqrt(MAX(covered / share, min_frame_area) / aspect);
    if (height > 0)
        scale(discs, count, wanted / height, wanted / height);
}

static double left_edge(const SgDisc *disc) {
    return disc->x - disc->radius;
}

static int compare_left_edges(const void *a, const void *b, void *unused G_GNUC_UNUSED) {
    return compare_doubles(&(double){left_edge(*(SgDisc *const *)a)},
                           &(double){left_edge(*(SgDisc *const *)b)});
}

static int larger_first(const void *a, const void *b, void *unused G_GNUC_UNUSED) {
    return compare_doubles(&(*(SgDisc *const *)b)->radius, &(*(SgDisc *const *)a)->radius);
}

/* The smaller disc moves more. Returns whether the two were too close. */
static bool push_apart(SgDisc *a, SgDisc *b) {
    double touching = a->radius + b->radius;
    double gap = gap_to_radius * MIN(a->radius, b->radius);
    SgPoint line = {b->x - a->x, b->y - a->y};
    if (fabs(line.y) >= touching + gap / 2)
        return false;
    double distance = sg_length(line.x, line.y);
    if (distance >= touching + gap / 2)
        return false;
    double angle = distance > 1e-9 ? atan2(line.y, line.x) : (double)(b - a);
    double push = 1.2 * (touching + gap - distance);
    double share = b->radius / touching;
    a->x -= push * share * cos(angle);
    a->y -= push * share * sin(angle);
    b->x += push * (1 - share) * cos(angle);
    b->y += push * (1 - share) * sin(angle);
    return true;
}

/* One sweep from left to right. Returns whether any disc moved. */
static bool sweep(SgDisc **discs, size_t count) {
    g_qsort_with_data(discs, (int)count, sizeof(SgDisc *), compare_left_edges, NULL);
    bool moved = false;
    for (size_t i = 0; i < count; i++) {
        double reach = discs[i]->x + (1 + gap_to_radius) * discs[i]->radius;
        for (size_t j = i + 1; j < count && left_edge(discs[j]) < reach; j++)
            moved |= push_apart(discs[i], discs[j]);
    }
    return moved;
}

/* On a large site only the largest nodes are separated; those of a menu would all be on one
 * spot. */
static void remove_overlaps(SgDisc *discs, size_t count) {
    enum { SWEEPS_BEFORE_GROWING = 60, SEPARATED_ON_LARGE_SITE = 200 };
    g_autofree SgDisc **order = g_new(SgDisc *, count);
    for (size_t i = 0; i < count; i++)
        order[i] = &discs[i];
    g_qsort_with_data(order, (int)count, sizeof(SgDisc *), larger_first, NULL);
    for (int round = 0;
         sweep(order, count <= SG_MAX_NODES_WITHOUT_OVERLAP ? count : SEPARATED_ON_LARGE_SITE);
         round++)
        if (round > SWEEPS_BEFORE_GROWING)
            scale(discs, count, 1.003, 1.003); /* Makes space if it does not converge. */
}

GArray *sg_find_bubbles(const SgCategories *sections, const SgDisc *discs, size_t count) {
    enum { MAX_BUBBLES = 300 };
    GArray *found = g_array_new(false, true, sizeof(SgDisc));
    g_array_set_size(found, MIN(sections->count, MAX_BUBBLES));
    SgDisc *bubbles = (void *)found->data;
    for (uint32_t node = 0; node < count; node++) {
        uint32_t section = sections->of_row[node];
        if (section < found->len) {
            bubbles[section].x += discs[node].x / sections->items[section].size;
            bubbles[section].y += discs[node].y / sections->items[section].size;
        }
    }
    for (uint32_t node = 0; node < count; node++) {
        if (sections->of_row[node] >= found->len)
            continue;
        SgDisc *bubble = &bubbles[sections->of_row[node]];
        double distance = sg_length(discs[node].x - bubble->x, discs[node].y - bubble->y);
        bubble->radius = MAX(bubble->radius, distance + 1.4 * discs[node].radius);
    }
    return found;
}

/* Moves whole sections, to fill the frame and to leave room for the arrows between them. */
static void spread_bubbles(const SgTable *nodes, SgDisc *discs, double aspect) {
    size_t count = nodes->row_count;
    g_autoptr(SgCategories) sections = sg_categories_new(sg_table_find(nodes, "section"), count);
    g_autoptr(GArray) bubbles = sg_find_bubbles(sections, discs, count);
    if (bubbles->len < sections->count)
        return;
    const SgDisc *before = (void *)bubbles->data;
    g_autofree SgDisc *after = g_memdup2(before, bubbles->len * sizeof *after);
    double height = sg_bounds(before, bubbles->len).height;
    for (size_t i = 0; i < bubbles->len; i++)
        after[i].radius += MIN(0.3 * after[i].radius, 0.025 * height);
    scale(after, bubbles->len, MAX(aspect, 1), MAX(1 / aspect, 1));
    remove_overlaps(after, bubbles->len);
    for (size_t i = 0; i < count; i++) {
        discs[i].x += after[sections->of_row[i]].x - before[sections->of_row[i]].x;
        discs[i].y += after[sections->of_row[i]].y - before[sections->of_row[i]].y;
    }
}

static double finite_or_zero(double value) {
    return isfinite(value) ? value : 0;
}

SgDisc *sg_arrange(const SgTable *nodes, const double *sizes, SgLayoutShape shape, double aspect) {
    size_t count = nodes->row_count;
    const SgCell *x = sg_table_cells(nodes, "x");
    const SgCell *y = sg_table_cells(nodes, "y");
    SgDisc *discs = g_new0(SgDisc, count + 1);
    for (size_t i = 0; i < count; i++)
        discs[i] = (SgDisc){finite_or_zero(x[i].real), finite_or_zero(y[i].real), sizes[i]};
    if (count < 2)
        return discs;
    if (shape == SG_SHAPE_FREE) {
        compress_outliers(discs, count, 0.5); /* Otherwise one outlier would decide the rotation. */
        rotate_to_principal_axis(discs, count, aspect);
        compress_outliers(discs, count, 0.05);
        stretch(discs, count, aspect);
    }
    if (shape == SG_SHAPE_RINGS && count <= SG_MAX_NODES_WITHOUT_OVERLAP)
        widen_inner_rings(discs, count);
    scale_to_density(discs, count, aspect, shape);
    remove_overlaps(discs, count);
    if (shape == SG_SHAPE_BUBBLES)
        spread_bubbles(nodes, discs, aspect);
    return discs;
}

void sg_arrange_nodes(SgTable *nodes, const char *layout) {
    const SgCell *size = sg_table_cells(nodes, "size");
    g_autofree double *sizes = g_new0(double, nodes->row_count + 1);
    for (size_t i = 0; i < nodes->row_count; i++)
        sizes[i] = size[i].real;
    g_autofree SgDisc *discs = sg_arrange(nodes, sizes, sg_shape_of_layout(layout), default_aspect);
    SgCell *x = sg_table_rewrite(nodes, "x", SG_REAL);
    SgCell *y = sg_table_rewrite(nodes, "y", SG_REAL);
    for (size_t i = 0; i < nodes->row_count; i++) {
        x[i].real = discs[i].x;
        y[i].real = discs[i].y;
    }
}
