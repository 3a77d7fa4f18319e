/* Repulsion between all charges, by the Barnes-Hut approximation: a far cell acts as one charge. */
#pragma once

#include "viz/layout/quadtree.h"

typedef struct {
    SgVec force;
    float stiffness; /* How fast the force changes as the node moves. */
} SgNodeForce;

/* Sets the force on a unit charge at each point of the tree, where a charge q at a distance d
 * repels with q / d. Points much closer than `softening` hardly repel each other. */
void sg_compute_repulsion(const SgQuadtree *tree, float softening, unsigned threads,
                          SgNodeForce *forces);
