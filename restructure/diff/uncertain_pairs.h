/* Marks the pairs that were found by text alone and may be wrong. */
#pragma once

#include "restructure/diff/pairing.h"

/* Sets `is_guess` where the text may have misled. Fails only on a damaged store. */
bool sg_mark_uncertain_pairs(SgPairing *pairing, unsigned threads, GError **error);
