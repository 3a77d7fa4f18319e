#include "viz/map/align.h"

#include "viz/layout/ties.h"
#include "viz/map/arrange.h"

#include <complex.h>

enum { TIES_PER_PAGE = 8, ROUNDS = 40, GRID_SIDE = 1500 };

/* A page that grows by more than this may have to step aside. */
static const double most_growth = 1.3;

/* Points are complex numbers here, as one factor then turns and scales them. */
typedef double complex Point;

typedef struct {
    SgVersionMap before, after;
    const uint32_t *partners;
    SgTies ties;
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
static bool keeps_its_ties(const Alignment *alignment, uint32_t node) {
    SgTie ties[TIES_PER_PAGE];
    uint32_t count = sg_ties_strongest(&alignment->ties, node, ties, TIES_PER_PAGE);
    float balance = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = alignment->partners[ties[i].other];
        float strength = alignment->ties.strength[ties[i].edge];
        if (other != SG_NONE)
            balance += were_linked(alignment->before.graph, alignment->partners[node], other)
                           ? strength
                           : -strength;
    }
    return balance >= 0;
}

/* Turns, and perhaps mirrors, the new layout to fit the old best (orthogonal Procrustes). */
static void turn_to_fit(const Alignment *alignment) {
    SgDisc *discs = alignment->after.discs;
    uint32_t count = alignment->after.graph->node_count;
    Point old_sum = 0, new_sum = 0, plain = 0, mirrored = 0;
    double pairs = 0;
    for (uint32_t node = 0; node < count; node++) {
        if (!alignment->stays[node])
            continue;
        Point old = point_of(old_disc(alignment, node)), new = point_of(discs[node]);
        old_sum += old;
        new_sum += new;
        plain += old * conj(new);
        mirrored += old * new;
        pairs++;
    }
    if (pairs == 0)
        return;
    plain -= old_sum * conj(new_sum) / pairs;
    mirrored -= old_sum * new_sum / pairs;
    bool mirrors = cabs(mirrored) > cabs(plain);
    Point turn = cexp(I * carg(mirrors ? mirrored : plain));
    for (uint32_t node = 0; node < count; node++) {
        Point offset = point_of(discs[node]) - new_sum / pairs;
        Point point = old_sum / pairs + turn * (mirrors ? conj(offset) : offset);
        discs[node] = (SgDisc){creal(point), cimag(point), discs[node].radius};
    }
}

static Point mean_shift(const Alignment *alignment, uint32_t node, const Point *shifts) {
    SgTie ties[TIES_PER_PAGE];
    uint32_t count = sg_ties_strongest(&alignment->ties, node, ties, TIES_PER_PAGE);
    Point sum = 0;
    double weights = 0;
    for (uint32_t i = 0; i < count; i++) {
        double weight = alignment->ties.strength[ties[i].edge];
        sum += weight * shifts[ties[i].other];
        weights += weight;
    }
    return count > 0 ? sum / weights : 0;
}

/* The pages that stay go back to their places, and carry the others along. A new section so keeps
 * the shape that its own layout gave it. */
static void shift_back(const Alignment *alignment) {
    SgDisc *discs = alignment->after.discs;
    uint32_t count = alignment->after.graph->node_count;
    g_autofree Point *shifts = g_new0(Point, count + 1);
    for (uint32_t node = 0; node < count; node++)
        if (alignment->stays[node])
            shifts[node] = point_of(old_disc(alignment, node)) - point_of(discs[node]);
    for (int round = 0; round < ROUNDS; round++)
        for (uint32_t node = 0; node < count; node++)
            if (!alignment->stays[node])
                shifts[node] = mean_shift(alignment, node, shifts);
    for (uint32_t node = 0; node < count; node++) {
        Point point = alignment->stays[node] ? point_of(old_disc(alignment, node))
                                             : point_of(discs[node]) + shifts[node];
        discs[node] = (SgDisc){creal(point), cimag(point), discs[node].radius};
    }
}

/* Which parts of the plane are taken. All is free outside it. */
typedef struct {
    SgPoint corner;
    double cell;
    bool *taken;
} Ground;

/* Whether the square round the disc was free. If it `takes` it, it no longer is. */
static bool survey(const Ground *ground, SgDisc disc, bool takes) {
    double reach = disc.radius / ground->cell;
    SgPoint middle = {(disc.x - ground->corner.x) / ground->cell,
                      (disc.y - ground->corner.y) / ground->cell};
    bool is_free = true;
    for (int y = (int)MAX(middle.y - reach, 0); y < MIN(middle.y + reach, GRID_SIDE); y++)
        for (int x = (int)MAX(middle.x - reach, 0); x < MIN(middle.x + reach, GRID_SIDE); x++) {
            is_free &= !ground->taken[y * GRID_SIDE + x];
            ground->taken[y * GRID_SIDE + x] |= takes;
        }
    return is_free;
}

/* Along a spiral that widens fast, so that a crowd costs few trials. */
static void settle(const Ground *ground, SgDisc *disc) {
    Point wanted = point_of(*disc);
    for (int trial = 1; !survey(ground, *disc, false); trial++) {
        Point point = wanted + ground->cell * trial * cexp(I * SG_GOLDEN_ANGLE * trial);
        *disc = (SgDisc){creal(point), cimag(point), disc->radius};
    }
    survey(ground, *disc, true);
}

static bool is_fixed(const Alignment *alignment, uint32_t node) {
    return alignment->stays[node] &&
           alignment->after.discs[node].radius <= most_growth * old_disc(alignment, node).radius;
}

static void find_gaps(const Alignment *alignment) {
    SgDisc *discs = alignment->after.discs;
    uint32_t count = alignment->after.graph->node_count;
    SgBox box = sg_bounds(discs, count);
    box = sg_box_grown(box, MAX(box.width, box.height) / 4);
    g_autofree bool *taken = g_new0(bool, (size_t)GRID_SIDE *GRID_SIDE);
    Ground ground = {{box.x, box.y}, MAX(box.width, box.height) / GRID_SIDE, taken};
    for (uint32_t node = 0; node < count; node++)
        if (is_fixed(alignment, node))
            survey(&ground, discs[node], true);
    for (uint32_t node = 0; node < count; node++)
        if (!is_fixed(alignment, node))
            settle(&ground, &discs[node]);
}

bool *sg_align(SgVersionMap before, SgVersionMap after, const uint32_t *partners) {
    uint32_t count = after.graph->node_count;
    g_autofree bool *stays = g_new0(bool, count + 1);
    bool *relinked = g_new0(bool, count + 1);
    Alignment alignment = {before, after, partners, sg_ties_of(after.graph, after.start), stays};
    for (uint32_t node = 0; node < count; node++) {
        stays[node] = partners[node] != SG_NONE && keeps_its_ties(&alignment, node);
        relinked[node] = partners[node] != SG_NONE && !stays[node];
    }
    turn_to_fit(&alignment);
    shift_back(&alignment);
    find_gaps(&alignment);
    sg_ties_clear(&alignment.ties);
    return relinked;
}
