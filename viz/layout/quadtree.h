/* A quadtree over charged points, for the method of Barnes and Hut. */
#pragma once

#include "viz/layout/vec.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { SG_LEAF_SIZE = 24 };

/* A point, or the total charge of a cell at its centre of charge. */
typedef struct {
    SgVec at;
    float charge;
} SgBody;

typedef struct {
    SgBody aggregate;
    SgVec low; /* The bounding box of its points. */
    SgVec high;
    uint32_t first; /* Its points are bodies[first] up to bodies[end]. */
    uint32_t end;
    uint32_t next; /* The first cell that is not inside this one. */
} SgQuadCell;

typedef struct {
    uint32_t count;
    SgBody *bodies;    /* In the order of the leaves. */
    uint32_t *nodes;   /* The number that each body had among the points. */
    SgQuadCell *cells; /* The root first, and each cell before those inside it. */
    uint32_t cell_count;
    uint32_t *leaves; /* Numbers of cells. */
    uint32_t leaf_count;
    uint64_t *keys; /* Scratch space for sorting. */
} SgQuadtree;

/* A tree for `count` points, at least one. It can be rebuilt many times. */
SgQuadtree *sg_quadtree_new(uint32_t count);
void sg_quadtree_free(SgQuadtree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgQuadtree, sg_quadtree_free)

void sg_quadtree_build(SgQuadtree *tree, const SgVec *points, const float *charges);

static inline bool sg_quad_cell_is_leaf(const SgQuadCell *cell) {
    return cell->end - cell->first <= SG_LEAF_SIZE;
}

/* The median distance from a point to the nearest other in its leaf; 0 for a single point. */
float sg_quadtree_spacing(const SgQuadtree *tree);
