#include "viz/map/align.h"

#include "viz/layout/link_strength.h"
#include "viz/map/arrange.h"

#include <complex.h>

enum { SMOOTHING_ITERATIONS = 40, GRID_SIDE = 1500 };

/* A page that grows by more than this factor may be moved, to avoid overlaps. */
static const double max_growth = 1.3;

/* Points are complex numbers here, so a multiplication rotates them. */
typedef double complex Point;

typedef struct {
    SgVersionMap before, after;
    const uint32_t *partners;
    SgLinkStrengths links;
    bool *stays; /* By new node. */
} Alignment;

static Point point_of(SgDisc disc) {
    return disc.x + I * disc.y;
}

static SgDisc old_disc(const Alignment *alignment, uint32_t node) {
    return alignment->before.discs[alignment->partners[node]];
}

static bool were_linked(const SgGraph *graph, uint32_t a, uint32_t b) {
    return sg_graph_find_edge(graph, a, b) != SG_NONE || sg_graph_find_edge(graph, b, a) != SG_NONE;
}

/* Links to new pages do not count: an index stays where it is, however many articles it gains. */
static bool keeps_its_links(const Alignment *alignment, uint32_t node) {
    SgIncidentEdge links[SG_STRONG_LINKS_PER_PAGE];
    uint32_t count = sg_strongest_links(&alignment->links, node, links, SG_STRONG_LINKS_PER_PAGE);
    float balance = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = alignment->partners[links[i].other];
        float strength = alignment->links.strength[links[i].edge];
        if (other != SG_NONE)
            balance += were_linked(alignment->before.graph, alignment->partners[node], other)
                           ? strength
                           : -strength;
    }
    return balance >= 0;
}

/* Rotates, and perhaps mirrors, the new layout to best fit the old (orthogonal Procrustes). */
static void rotate_to_fit(const Alignment *alignment) {
    SgDisc *discs = alignment->after.discs;
    uint32_t count = alignment->after.graph->node_count;
    Point old_sum = 0, new_sum = 0, unmirrored = 0, mirrored = 0;
    double pairs = 0;
    for (uint32_t node = 0; node < count; node++) {
        if (!alignment->stays[node])
            continue;
        Point old = point_of(old_disc(alignment, node)), new = point_of(discs[node]);
        old_sum += old;
        new_sum += new;
        unmirrored += old * conj(new);
        mirrored += old * new;
        pairs++;
    }
    if (pairs == 0)
        return;
    unmirrored -= old_sum * conj(new_sum) / pairs;
    mirrored -= old_sum * new_sum / pairs;
    bool mirrors = cabs(mirrored) > cabs(unmirrored);
    Point rotation = cexp(I * carg(mirrors ? mirrored : unmirrored));
    for (uint32_t node = 0; node < count; node++) {
        Point offset = point_of(discs[node]) - new_sum / pairs;
        Point point = old_sum / pairs + rotation * (mirrors ? conj(offset) : offset);
        discs[node] = (SgDisc){creal(point), cimag(point), discs[node].radius};
    }
}

static Point mean_shift(const Alignment *alignment, uint32_t node, const Point *shifts) {
    SgIncidentEdge links[SG_STRONG_LINKS_PER_PAGE];
    uint32_t count = sg_strongest_links(&alignment->links, node, links, SG_STRONG_LINKS_PER_PAGE);
    Point sum = 0;
    double weights = 0;
    for (uint32_t i = 0; i < count; i++) {
        double weight = alignment->links.strength[links[i].edge];
        sum += weight * shifts[links[i].other];
        weights += weight;
    }
    return count > 0 ? sum / weights : 0;
}

/* Puts the pages that stay at their old positions, and shifts the others by the weighted mean shift
 * of their neighbours. A new section thus keeps the shape of its own layout. */
static void restore_positions(const Alignment *alignment) {
    SgDisc *discs = alignment->after.discs;
    uint32_t count = alignment->after.graph->node_count;
    g_autofree Point *shifts = g_new0(Point, count + 1);
    for (uint32_t node = 0; node < count; node++)
        if (alignment->stays[node])
            shifts[node] = point_of(old_disc(alignment, node)) - point_of(discs[node]);
    for (int iteration = 0; iteration < SMOOTHING_ITERATIONS; iteration++)
        for (uint32_t node = 0; node < count; node++)
            if (!alignment->stays[node])
                shifts[node] = mean_shift(alignment, node, shifts);
    for (uint32_t node = 0; node < count; node++) {
        Point point = alignment->stays[node] ? point_of(old_disc(alignment, node))
                                             : point_of(discs[node]) + shifts[node];
        discs[node] = (SgDisc){creal(point), cimag(point), discs[node].radius};
    }
}

/* Which cells of the plane are occupied. Everything outside the grid is free. */
typedef struct {
    SgPoint corner;
    double cell;
    bool *taken;
} OccupancyGrid;

/* Returns whether the disc's bounding square is free. If `marks`, it is then marked as occupied. */
static bool test_and_mark(const OccupancyGrid *grid, SgDisc disc, bool marks) {
    double reach = disc.radius / grid->cell;
    SgPoint middle = {(disc.x - grid->corner.x) / grid->cell,
                      (disc.y - grid->corner.y) / grid->cell};
    bool is_free = true;
    for (int y = (int)MAX(middle.y - reach, 0); y < MIN(middle.y + reach, GRID_SIDE); y++)
        for (int x = (int)MAX(middle.x - reach, 0); x < MIN(middle.x + reach, GRID_SIDE); x++) {
            is_free &= !grid->taken[y * GRID_SIDE + x];
            grid->taken[y * GRID_SIDE + x] |= marks;
        }
    return is_free;
}

/* Searches along a spiral that widens fast, so that a crowded area costs few tries. */
static void move_to_free_space(const OccupancyGrid *grid, SgDisc *disc) {
    Point wanted = point_of(*disc);
    for (int trial = 1; !test_and_mark(grid, *disc, false); trial++) {
        Point point = wanted + grid->cell * trial * cexp(I * SG_GOLDEN_ANGLE * trial);
        *disc = (SgDisc){creal(point), cimag(point), disc->radius};
    }
    test_and_mark(grid, *disc, true);
}

static bool is_fixed(const Alignment *alignment, uint32_t node) {
    return alignment->stays[node] &&
           alignment->after.discs[node].radius <= max_growth * old_disc(alignment, node).radius;
}

static void remove_overlaps(const Alignment *alignment) {
    SgDisc *discs = alignment->after.discs;
    uint32_t count = alignment->after.graph->node_count;
    SgBox box = sg_bounds(discs, count);
    box = sg_box_grown(box, MAX(box.width, box.height) / 4);
    g_autofree bool *taken = g_new0(bool, (size_t)GRID_SIDE *GRID_SIDE);
    OccupancyGrid grid = {{box.x, box.y}, MAX(box.width, box.height) / GRID_SIDE, taken};
    for (uint32_t node = 0; node < count; node++)
        if (is_fixed(alignment, node))
            test_and_mark(&grid, discs[node], true);
    for (uint32_t node = 0; node < count; node++)
        if (!is_fixed(alignment, node))
            move_to_free_space(&grid, &discs[node]);
}

bool *sg_align(SgVersionMap before, SgVersionMap after, const uint32_t *partners) {
    uint32_t count = after.graph->node_count;
    g_autofree bool *stays = g_new0(bool, count + 1);
    bool *relinked = g_new0(bool, count + 1);
    Alignment alignment = {before, after, partners, sg_link_strengths_of(after.graph, after.start),
                           stays};
    for (uint32_t node = 0; node < count; node++) {
        stays[node] = partners[node] != SG_NONE && keeps_its_links(&alignment, node);
        relinked[node] = partners[node] != SG_NONE && !stays[node];
    }
    rotate_to_fit(&alignment);
    restore_positions(&alignment);
    remove_overlaps(&alignment);
    sg_link_strengths_clear(&alignment.links);
    return relinked;
}
