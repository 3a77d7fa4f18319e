/* Community detection on a spring network, by the Louvain method. */
#pragma once

#include "viz/layout/network.h"

/* Fills in each node's community and returns their number. A `resolution` below 1 gives fewer and
 * larger ones. */
uint32_t sg_louvain(const SgNetwork *network, float resolution, uint32_t *community_of);
