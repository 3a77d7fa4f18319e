/* Packs circles around the origin. */
#pragma once

#include "viz/geometry.h"

#include <stddef.h>

/* Discs that touch must not seem to overlap through rounding. */
#define SG_PACKING_SLACK 1.001

/* Whether `disc` overlaps none of the `others`. */
bool sg_disc_is_clear(SgDisc disc, const SgDisc *others, size_t count);

/* Places the discs after the first `fixed_count`, which stay where they are, in rings from the
 * inside out so that none overlap. The discs must be sorted by decreasing radius. */
void sg_pack_discs(SgDisc *discs, size_t count, size_t fixed_count);
