/* The radial layout: a ring for each click depth. Every subtree of the shortest-path tree has its
 * own wedge, as wide as its share of the leaves. A crowded ring becomes a band of several rows. A
 * long tail of thin rings, as in a paginated archive, becomes a spiral around the rest. */
#include "viz/layout/algorithms.h"

#include "viz/layout/groups.h"
#include "viz/layout/link_strength.h"

#include <stdlib.h>

#define SPACING SG_LAYOUT_SPACING
/* The gap before a ring, in spacings, grows with the square root of the remaining nodes. If there
 * are more than MAX_WIDE_GAPS rings, their gaps share the space of that many. */
#define MIN_GAP 2.0
#define GAP_PER_SQRT_NODES 0.15
#define MAX_WIDE_GAPS 12.0
/* How far a node may leave the middle of its wedge, in radians. */
#define MAX_ANGLE_SHIFT 0.3
/* As a share of the ring's radius. */
#define MAX_BAND_WIDTH 0.15
#define RADIUS_GROWTH 1.05
/* A ring is thin if its pages have at most this many distinct parents. */
#define MAX_PARENTS_OF_THIN_RING 4

typedef struct {
    double angle;
    uint32_t node;
} RingNode;

/* Consecutive nodes that are exactly one step apart. */
typedef struct {
    double sum; /* Of the angle that each implies for the ring's first node. */
    uint32_t count;
} Block;

static double origin_of(Block block) {
    return block.sum / block.count;
}

static int compare_ring_nodes(const void *first, const void *second) {
    const RingNode *a = first;
    const RingNode *b = second;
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

/* A new array with the middle angle of each node's wedge. Children are in order of their numbers,
 * which for pages is URL order. The rings from `tail` on get no wedges of their own. */
static double *angles_of(const SgIncidentEdge *parents, const SgGroups *rings, uint32_t tail,
                         uint32_t count) {
    uint32_t reached = rings->first[rings->count - 1];
    uint32_t tail_start_index = rings->first[tail];
    g_autofree uint32_t *leaves = g_new0(uint32_t, count);
    for (uint32_t i = tail_start_index; i-- > 0;) {
        uint32_t v = rings->members[i];
        leaves[v] = MAX(leaves[v], 1);
        if (i > 0)
            leaves[parents[v].other] += leaves[v];
    }
    double *angles = g_new0(double, count);
    g_autofree uint32_t *next_leaf = g_new0(uint32_t, count);
    for (uint32_t i = 1; i < tail_start_index; i++) {
        uint32_t v = rings->members[i];
        next_leaf[v] = next_leaf[parents[v].other];
        next_leaf[parents[v].other] += leaves[v];
        angles[v] = 2 * G_PI * (next_leaf[v] + leaves[v] / 2.0) / leaves[rings->members[0]];
    }
    for (uint32_t i = tail_start_index; i < reached; i++)
        angles[rings->members[i]] = angles[parents[rings->members[i]].other];
    for (uint32_t i = reached; i < count; i++)
        angles[rings->members[i]] = 2 * G_PI * (i - reached) / (count - reached);
    return angles;
}

/* Moves the nodes as little as possible, keeping their order, until they are `step` apart and leave
 * `seam` free of the full circle. This is isotonic regression, by the pool-adjacent-violators
 * algorithm. Returns the largest move. */
static double spread_angles(const RingNode *nodes, uint32_t count, double step, double seam,
                            double *angles) {
    g_autofree Block *blocks = g_new(Block, count);
    uint32_t block_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        Block block = {nodes[i].angle - step * i, 1};
        while (block_count > 0 && origin_of(blocks[block_count - 1]) > origin_of(block)) {
            block_count--;
            block = (Block){block.sum + blocks[block_count].sum,
                            block.count + blocks[block_count].count};
        }
        blocks[block_count++] = block;
    }
    double latest = 2 * G_PI - seam / 2 - step * (count - 1);
    double longest = latest < seam / 2 ? INFINITY : 0;
    for (uint32_t r = 0, i = 0; r < block_count; r++) {
        for (uint32_t end = i + blocks[r].count; i < end; i++) {
            angles[i] = CLAMP(origin_of(blocks[r]), seam / 2, latest) + step * i;
            longest = MAX(longest, fabs(angles[i] - nodes[i].angle));
        }
    }
    return longest;
}

/* Nodes go to the rows in turn. The ring grows, and with it the number of rows allowed, until all
 * nodes fit near their wedges. Returns the radius of the outermost row. */
static double place_ring(const RingNode *nodes, uint32_t count, double radius, double rotation,
                         SgVec *points) {
    g_autofree double *angles = g_new0(double, count);
    uint32_t rows = 1;
    while (spread_angles(nodes, count, SPACING / radius / rows, SPACING / radius, angles) >
           MAX_ANGLE_SHIFT) {
        if (SPACING * rows < MAX_BAND_WIDTH * radius)
            rows += 1 + rows / 16;
        else
            radius *= RADIUS_GROWTH;
    }
    for (uint32_t i = 0; i < count; i++)
        points[nodes[i].node] =
            sg_vec_polar(radius + SPACING * (i % rows), G_PI_2 - rotation - angles[i]);
    return radius + SPACING * (rows - 1);
}

/* The number of distinct parents of a ring's pages, counted up to MAX_PARENTS_OF_THIN_RING + 1. */
static uint32_t count_parents(const SgIncidentEdge *parents, const SgGroups *rings, uint32_t ring) {
    uint32_t seen[MAX_PARENTS_OF_THIN_RING + 1];
    uint32_t count = 0;
    for (uint32_t i = rings->first[ring];
         i < rings->first[ring + 1] && count <= MAX_PARENTS_OF_THIN_RING; i++) {
        seen[count] = parents[rings->members[i]].other;
        uint32_t first = 0;
        while (seen[first] != seen[count])
            first++;
        count += first == count;
    }
    return count;
}

/* The first of the thin rings at the end of the site, if there are so many that they would form a
 * spike. Otherwise the last ring. */
static uint32_t start_of_tail(const SgIncidentEdge *parents, const SgGroups *rings) {
    uint32_t end = rings->count - 1;
    uint32_t start = end;
    while (start > 2 && count_parents(parents, rings, start - 1) <= MAX_PARENTS_OF_THIN_RING)
        start--;
    return end - start > MAX_WIDE_GAPS ? start : end;
}

void sg_place_radial(const SgGraph *graph, const SgLayoutOptions *options, SgVec *points) {
    uint32_t n = graph->node_count;
    g_auto(SgLinkStrengths) links = sg_link_strengths_of(graph, options->start);
    for (uint32_t v = 0; v < n; v++)
        if (links.parents[v].edge != SG_NONE)
            options->structural[links.parents[v].edge] = true;

    g_auto(SgGroups) rings = rings_of(links.depths, n);
    uint32_t tail = start_of_tail(links.parents, &rings);
    g_autofree double *angles = angles_of(links.parents, &rings, tail, n);
    g_autofree RingNode *nodes = g_new(RingNode, n);
    double gap_per_sqrt_nodes = GAP_PER_SQRT_NODES * MIN(1, MAX_WIDE_GAPS / rings.count);
    double radius = 0;
    double rotation = 0;
    for (uint32_t ring = 1; ring < rings.count; ring++) {
        uint32_t count = sg_groups_size(&rings, ring);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t v = rings.members[rings.first[ring] + i];
            nodes[i] = (RingNode){angles[v], v};
        }
        qsort(nodes, count, sizeof *nodes, compare_ring_nodes);
        uint32_t remaining = n - rings.first[ring];
        double gap = SPACING * MAX(MIN_GAP, gap_per_sqrt_nodes * sqrt(remaining));
        if (ring >= tail && ring + 1 < rings.count) {
            /* The spiral: each ring rotates by its own width, and a full turn moves out far enough
             * for all parents. */
            uint32_t parent_count = count_parents(links.parents, &rings, ring);
            double turn = MIN(SPACING * (0.5 + (double)count / parent_count) / radius,
                              2 * G_PI / parent_count);
            rotation += turn;
            gap = SPACING * MIN_GAP * sqrt((double)count * parent_count) * turn / (2 * G_PI);
        }
        radius = place_ring(nodes, count, radius + gap, rotation, points);
    }
}
