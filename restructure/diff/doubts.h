/* A last look at the partners and heirs that no address vouches for. */
#pragma once

#include "restructure/diff/pairing.h"

/* Sets `is_guess` where the text may have misled. Fails only on a damaged store. */
bool sg_mark_doubtful_pairs(SgPairing *pairing, unsigned threads, GError **error);
