/* Finds the listing that took over from one that is gone, as when two categories are merged. */
#pragma once

#include "restructure/diff/pairing.h"

/* The text of a listing says little, so this goes by its entries, which must be paired already:
 * where they linked to the old listing, they now link to the new one. */
bool sg_pair_listings(SgPairing *pairing, unsigned threads, GError **error);
