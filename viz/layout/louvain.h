/* Community detection on a spring network, by the Louvain method. */
#pragma once

#include "viz/layout/network.h"

/* Fills in each node's community and returns their number. */
uint32_t sg_louvain(const SgNetwork *network, uint32_t *community_of);
