/* The multilevel spring-electrical method of Yifan Hu, "Efficient, High-Quality Force-Directed
 * Graph Drawing", The Mathematica Journal 10(1), 2006. Time is O(m + n log n) for each level. */
#pragma once

#include "viz/layout/forces.h"

/* Places a connected network of at least two nodes. `share` is its share of all nodes of the
 * drawing: the small components of a large drawing get less work than they would alone. */
void sg_multilevel(const SgNetwork *network, const SgForceModel *model, double share, GRand *random,
                   SgVec *points);
