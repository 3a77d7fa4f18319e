/* The points are sorted in Morton order (Z-order), so each cell is a contiguous range of them. */
#include "viz/layout/quadtree.h"

#include "base/large_array.h"

#include <float.h>
#include <stdlib.h>

/* A key has the point's Morton code in its high half and its number in the low half. */
enum { NODE_BITS = 32, KEY_BITS = 64, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, GRID = 0xFFFF };

SgQuadtree *sg_quadtree_new(uint32_t count) {
    SgQuadtree *tree = g_new(SgQuadtree, 1);
    *tree = (SgQuadtree){
        .count = count,
        .bodies = sg_new_large(SgBody, count),
        .nodes = sg_new_large(uint32_t, count),
        .cells = sg_new_large(SgQuadCell, 2 * (size_t)count),
        .leaves = g_new(uint32_t, count),
        .keys = sg_new_large(uint64_t, 2 * (size_t)count),
    };
    return tree;
}

void sg_quadtree_free(SgQuadtree *tree) {
    if (!tree)
        return;
    g_free(tree->bodies);
    g_free(tree->nodes);
    g_free(tree->cells);
    g_free(tree->leaves);
    g_free(tree->keys);
    g_free(tree);
}

static SgQuadCell empty_cell(void) {
    return (SgQuadCell){.low = {FLT_MAX, FLT_MAX}, .high = {-FLT_MAX, -FLT_MAX}};
}

static void enclose(SgQuadCell *cell, SgVec low, SgVec high) {
    cell->low = (SgVec){MIN(cell->low.x, low.x), MIN(cell->low.y, low.y)};
    cell->high = (SgVec){MAX(cell->high.x, high.x), MAX(cell->high.y, high.y)};
}

/* Puts a zero before each of 16 bits. */
static uint64_t spread_bits(uint32_t bits) {
    bits = (bits | bits << 8) & 0x00FF00FF;
    bits = (bits | bits << 4) & 0x0F0F0F0F;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

static void make_keys(SgQuadtree *tree, const SgVec *points) {
    SgQuadCell box = empty_cell();
    for (uint32_t v = 0; v < tree->count; v++)
        enclose(&box, points[v], points[v]);
    float side = MAX(box.high.x - box.low.x, box.high.y - box.low.y);
    float scale = side > 0 ? (float)GRID / side : 0;
    for (uint32_t v = 0, count = tree->count; v < count; v++) {
        SgVec at = sg_vec_scale(sg_vec_subtract(points[v], box.low), scale);
        uint64_t place = spread_bits((uint32_t)(int)at.x) | spread_bits((uint32_t)(int)at.y) << 1;
        tree->keys[v] = place << NODE_BITS | v;
    }
}

/* A radix sort. The number of passes is even, so the result ends up in the first half of `keys`. */
static void sort_keys(uint64_t *keys, uint32_t count) {
    uint64_t *buffer = keys + count;
    for (unsigned shift = NODE_BITS; shift < KEY_BITS; shift += DIGIT_BITS) {
        uint32_t place[DIGITS + 1] = {0};
        for (uint32_t i = 0; i < count; i++)
            place[(keys[i] >> shift) % DIGITS + 1]++;
        for (unsigned digit = 0; digit < DIGITS; digit++)
            place[digit + 1] += place[digit];
        for (uint32_t i = 0; i < count; i++)
            buffer[place[(keys[i] >> shift) % DIGITS]++] = keys[i];
        uint64_t *sorted = buffer;
        buffer = keys;
        keys = sorted;
    }
}

/* The shift that separates the quadrants of a range. If all its points have the same Morton code,
 * their numbers split them instead. */
static unsigned quadrant_shift(const uint64_t *keys, uint32_t first, uint32_t end) {
    return (unsigned)(KEY_BITS - 1 - __builtin_clzll(keys[first] ^ keys[end - 1])) & ~1U;
}

static uint32_t end_of_quadrant(const uint64_t *keys, uint32_t first, uint32_t end,
                                unsigned shift) {
    uint64_t quadrant = keys[first] >> shift;
    while (first < end) {
        uint32_t middle = first + (end - first) / 2;
        if (keys[middle] >> shift == quadrant)
            first = middle + 1;
        else
            end = middle;
    }
    return end;
}

static void add_charge(SgBody *sum, SgBody body) {
    sum->at = sg_vec_add(sum->at, sg_vec_scale(body.at, body.charge));
    sum->charge += body.charge;
}

// NOLINTNEXTLINE(misc-no-recursion): each call uses up two bits of the keys.
static const SgQuadCell *add_cell(SgQuadtree *tree, uint32_t first, uint32_t end) {
    uint32_t number = tree->cell_count++;
    SgQuadCell cell = empty_cell();
    cell.first = first;
    cell.end = end;
    if (sg_quad_cell_is_leaf(&cell)) {
        tree->leaves[tree->leaf_count++] = number;
        for (uint32_t i = first; i < end; i++) {
            enclose(&cell, tree->bodies[i].at, tree->bodies[i].at);
            add_charge(&cell.aggregate, tree->bodies[i]);
        }
    } else {
        unsigned shift = quadrant_shift(tree->keys, first, end);
        while (first < end) {
            const SgQuadCell *quadrant =
                add_cell(tree, first, end_of_quadrant(tree->keys, first, end, shift));
            enclose(&cell, quadrant->low, quadrant->high);
            add_charge(&cell.aggregate, quadrant->aggregate);
            first = quadrant->end;
        }
    }
    cell.aggregate.at = sg_vec_scale(cell.aggregate.at, 1 / cell.aggregate.charge);
    cell.next = tree->cell_count;
    tree->cells[number] = cell;
    return &tree->cells[number];
}

void sg_quadtree_build(SgQuadtree *tree, const SgVec *points, const float *charges) {
    make_keys(tree, points);
    if (tree->count > SG_LEAF_SIZE)
        sort_keys(tree->keys, tree->count);
    for (uint32_t i = 0; i < tree->count; i++) {
        uint32_t v = (uint32_t)tree->keys[i];
        tree->nodes[i] = v;
        tree->bodies[i] = (SgBody){points[v], charges[v]};
    }
    tree->cell_count = 0;
    tree->leaf_count = 0;
    add_cell(tree, 0, tree->count);
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

float sg_quadtree_spacing(const SgQuadtree *tree) {
    g_autofree float *squares = g_new(float, tree->count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < tree->leaf_count; i++) {
        const SgQuadCell *leaf = &tree->cells[tree->leaves[i]];
        for (uint32_t a = leaf->first; a < leaf->end; a++) {
            float nearest = FLT_MAX;
            for (uint32_t b = leaf->first; b < leaf->end; b++) {
                float square =
                    sg_vec_length_squared(sg_vec_subtract(tree->bodies[a].at, tree->bodies[b].at));
                if (square > 0 && square < nearest)
                    nearest = square;
            }
            if (nearest < FLT_MAX)
                squares[count++] = nearest;
        }
    }
    qsort(squares, count, sizeof *squares, compare_floats);
    return count ? sqrtf(squares[count / 2]) : 0;
}
