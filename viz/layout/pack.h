/* Packs circles round the origin. */
#pragma once

#include "viz/geometry.h"

#include <stddef.h>

/* Discs that touch must not seem to overlap through rounding. */
#define SG_PACKING_SLACK 1.001

/* Whether `disc` overlaps none of the `others`. */
bool sg_disc_is_clear(SgDisc disc, const SgDisc *others, size_t count);

/* Gives a centre to each disc after the first `fixed_count`, which stay, so that none overlaps
 * another. They must be in order of falling radius. They go in rings, from the inside out. */
void sg_pack_discs(SgDisc *discs, size_t count, size_t fixed_count);
