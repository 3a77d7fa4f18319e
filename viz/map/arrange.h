/* Fits a layout's positions to a picture: rotates and stretches them to fill the frame, pulls in
 * outliers, and removes overlaps. */
#pragma once

#include "viz/categories.h"
#include "viz/geometry.h"

/* Rings and trees (centred on the origin) and bubbles must stay circular; a free layout may be
 * stretched. */
typedef enum { SG_SHAPE_FREE, SG_SHAPE_RINGS, SG_SHAPE_BUBBLES, SG_SHAPE_TREE } SgLayoutShape;

SgLayoutShape sg_shape_of_layout(const char *layout);

/* Up to this many nodes, none overlaps another. */
enum { SG_MAX_NODES_WITHOUT_OVERLAP = 2500 };

/* A new disc for each row of `nodes`, from its x and y and its entry of `sizes`. The discs keep
 * those sizes, y points up, and `aspect` is the frame's width over its height. */
SgDisc *sg_arrange(const SgTable *nodes, const double *sizes, SgLayoutShape shape, double aspect);

/* Sets x and y to the positions on the map, so that an export looks like the map. `nodes` must have
 * the column `size`. Do not draw a map from the result: a map arranges the layout's positions
 * itself. */
void sg_arrange_nodes(SgTable *nodes, const char *layout);

/* A new array of SgDisc: for each of the larger sections, a circle around its `discs`. */
GArray *sg_find_bubbles(const SgCategories *sections, const SgDisc *discs, size_t count);

/* The bounding box of the discs. */
SgBox sg_bounds(const SgDisc *discs, size_t count);
