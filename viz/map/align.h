/* Aligns the map of a new version of a site with that of the old, so that only what changed
 * moves. */
#pragma once

#include "graph/graph.h"
#include "viz/geometry.h"

typedef struct {
    const SgGraph *graph;
    uint32_t start; /* Or SG_NONE. */
    SgDisc *discs;  /* As arranged from its own layout. */
} SgVersionMap;

/* Moves the discs of `after`. `partners` gives the old node of each new one, or SG_NONE; no two
 * have the same. A page whose strongest links existed before takes its old position. The others
 * move with the pages that they are now linked to, into the nearest free space. Returns a new array
 * that is true for each new node that has an old node but different links. */
bool *sg_align(SgVersionMap before, SgVersionMap after, const uint32_t *partners);
