/* Graph coarsening, for the multilevel layout. */
#pragma once

#include "viz/layout/network.h"

/* A new network with about a quarter of the nodes, made by merging close neighbours. `network` must
 * be connected. `coarse_of` receives the coarse node for each of its nodes. */
SgNetwork *sg_coarsen(const SgNetwork *network, GRand *random, uint32_t *coarse_of);
