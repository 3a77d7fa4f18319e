/* Lays out each connected component of a network separately, and packs the results. */
#pragma once

#include "viz/layout/forces.h"

/* The largest component is in the middle. All are scaled to SG_LAYOUT_SPACING. */
void sg_place_components(const SgNetwork *network, const SgForceModel *model, uint32_t seed,
                         SgVec *points);
