/* The radial layout: a ring for each click depth. Every subtree of the tree of shortest paths has a
 * wedge of its own, as wide as its share of the leaves. A crowded ring becomes a band of rows, and
 * a long, thin tail of rings winds round the rest. */
#include "viz/layout/kinds.h"

#include "viz/layout/groups.h"
#include "viz/layout/ties.h"

#include <stdlib.h>

#define SPACING SG_LAYOUT_SPACING
/* The gap before a ring, in spacings, grows with the root of the nodes that are still to come. On a
 * site with more rings than WIDE_GAPS, they share the room of that many. */
#define LEAST_GAP 2.0
#define GAP_PER_ROOT 0.15
#define WIDE_GAPS 12.0
/* How far a node may leave the middle of its wedge, in radians. */
#define MOST_TURN 0.3
/* As a share of its radius. */
#define THICKEST_BAND 0.15
#define GROWTH 1.05
/* A thin ring hangs from no more pages than this. */
#define MOST_STRANDS 4

typedef struct {
    double angle;
    uint32_t node;
} Spoke;

/* Spokes that have closed up to one step apart. */
typedef struct {
    double sum; /* Of where each would put the first spoke of the ring. */
    uint32_t count;
} Run;

static double origin_of(Run run) {
    return run.sum / run.count;
}

static int compare_spokes(const void *first, const void *second) {
    const Spoke *a = first;
    const Spoke *b = second;
    if (a->angle != b->angle)
        return a->angle < b->angle ? -1 : 1;
    return a->node < b->node ? -1 : 1;
}

/* The nodes by ring, where the last ring holds those that the start does not lead to. */
static SgGroups rings_of(const uint32_t *depths, uint32_t count) {
    uint32_t last = 1;
    for (uint32_t v = 0; v < count; v++)
        if (depths[v] != SG_NONE)
            last = MAX(last, depths[v] + 1);
    g_autofree uint32_t *ring_of = g_new(uint32_t, count);
    for (uint32_t v = 0; v < count; v++)
        ring_of[v] = MIN(depths[v], last);
    return sg_groups_of(ring_of, count, last + 1);
}

/* The middle of each node's wedge, in a new array. Children follow each other in the order of their
 * numbers, which for pages is that of their URLs. The rings from `tail` on take no room of their
 * own. */
static double *angles_of(const SgTie *parents, const SgGroups *rings, uint32_t tail,
                         uint32_t count) {
    uint32_t reached = rings->first[rings->count - 1];
    uint32_t body = rings->first[tail];
    g_autofree uint32_t *leaves = g_new0(uint32_t, count);
    for (uint32_t i = body; i-- > 0;) {
        uint32_t v = rings->members[i];
        leaves[v] = MAX(leaves[v], 1);
        if (i > 0)
            leaves[parents[v].other] += leaves[v];
    }
    double *angles = g_new0(double, count);
    g_autofree uint32_t *next_leaf = g_new0(uint32_t, count);
    for (uint32_t i = 1; i < body; i++) {
        uint32_t v = rings->members[i];
        next_leaf[v] = next_leaf[parents[v].other];
        next_leaf[parents[v].other] += leaves[v];
        angles[v] = 2 * G_PI * (next_leaf[v] + leaves[v] / 2.0) / leaves[rings->members[0]];
    }
    for (uint32_t i = body; i < reached; i++)
        angles[rings->members[i]] = angles[parents[rings->members[i]].other];
    for (uint32_t i = reached; i < count; i++)
        angles[rings->members[i]] = 2 * G_PI * (i - reached) / (count - reached);
    return angles;
}

/* Moves the spokes as little as it can, in their order, until they are `step` apart and `seam`
 * short of a full turn; this is the pooling of adjacent violators. Returns the longest move. */
static double spread(const Spoke *spokes, uint32_t count, double step, double seam,
                     double *angles) {
    g_autofree Run *runs = g_new(Run, count);
    uint32_t run_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        Run run = {spokes[i].angle - step * i, 1};
        while (run_count > 0 && origin_of(runs[run_count - 1]) > origin_of(run)) {
            run_count--;
            run = (Run){run.sum + runs[run_count].sum, run.count + runs[run_count].count};
        }
        runs[run_count++] = run;
    }
    double latest = 2 * G_PI - seam / 2 - step * (count - 1);
    double longest = latest < seam / 2 ? INFINITY : 0;
    for (uint32_t r = 0, i = 0; r < run_count; r++) {
        for (uint32_t end = i + runs[r].count; i < end; i++) {
            angles[i] = CLAMP(origin_of(runs[r]), seam / 2, latest) + step * i;
            longest = MAX(longest, fabs(angles[i] - spokes[i].angle));
        }
    }
    return longest;
}

/* Nodes take turns among the rows. The ring grows, and with it the number of rows that it may have,
 * until all find room near their wedges. Returns the radius of the outermost row. */
static double place_ring(const Spoke *spokes, uint32_t count, double radius, double twist,
                         SgVec *points) {
    g_autofree double *angles = g_new0(double, count);
    uint32_t rows = 1;
    while (spread(spokes, count, SPACING / radius / rows, SPACING / radius, angles) > MOST_TURN) {
        if (SPACING * rows < THICKEST_BAND * radius)
            rows += 1 + rows / 16;
        else
            radius *= GROWTH;
    }
    for (uint32_t i = 0; i < count; i++)
        points[spokes[i].node] =
            sg_vec_polar(radius + SPACING * (i % rows), G_PI_2 - twist - angles[i]);
    return radius + SPACING * (rows - 1);
}

/* The number of pages that a ring hangs from, or one more than MOST_STRANDS. */
static uint32_t count_strands(const SgTie *parents, const SgGroups *rings, uint32_t ring) {
    uint32_t seen[MOST_STRANDS + 1];
    uint32_t count = 0;
    for (uint32_t i = rings->first[ring]; i < rings->first[ring + 1] && count <= MOST_STRANDS;
         i++) {
        seen[count] = parents[rings->members[i]].other;
        uint32_t first = 0;
        while (seen[first] != seen[count])
            first++;
        count += first == count;
    }
    return count;
}

/* The first of the thin rings that end the site, if they are so many that they would be a spike.
 * Else the last ring. */
static uint32_t start_of_tail(const SgTie *parents, const SgGroups *rings) {
    uint32_t end = rings->count - 1;
    uint32_t start = end;
    while (start > 2 && count_strands(parents, rings, start - 1) <= MOST_STRANDS)
        start--;
    return end - start > WIDE_GAPS ? start : end;
}

void sg_place_radial(const SgGraph *graph, const SgLayoutOptions *options, SgVec *points) {
    uint32_t n = graph->node_count;
    g_auto(SgTies) ties = sg_ties_of(graph, options->start);
    for (uint32_t v = 0; v < n; v++)
        if (ties.parents[v].edge != SG_NONE)
            options->structural[ties.parents[v].edge] = true;

    g_auto(SgGroups) rings = rings_of(ties.depths, n);
    uint32_t tail = start_of_tail(ties.parents, &rings);
    g_autofree double *angles = angles_of(ties.parents, &rings, tail, n);
    g_autofree Spoke *spokes = g_new(Spoke, n);
    double gap_per_root = GAP_PER_ROOT * MIN(1, WIDE_GAPS / rings.count);
    double radius = 0;
    double twist = 0;
    for (uint32_t ring = 1; ring < rings.count; ring++) {
        uint32_t count = sg_groups_size(&rings, ring);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t v = rings.members[rings.first[ring] + i];
            spokes[i] = (Spoke){angles[v], v};
        }
        qsort(spokes, count, sizeof *spokes, compare_spokes);
        uint32_t still_to_come = n - rings.first[ring];
        double gap = SPACING * MAX(LEAST_GAP, gap_per_root * sqrt(still_to_come));
        if (ring >= tail && ring + 1 < rings.count) {
            /* Each ring steps sideways by its own width, and a turn gains room for each strand. */
            uint32_t strands = count_strands(ties.parents, &rings, ring);
            double turn =
                MIN(SPACING * (0.5 + (double)count / strands) / radius, 2 * G_PI / strands);
            twist += turn;
            gap = SPACING * LEAST_GAP * sqrt((double)count * strands) * turn / (2 * G_PI);
        }
        radius = place_ring(spokes, count, radius + gap, twist, points);
    }
}
