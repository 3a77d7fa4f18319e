/* Pairs pages that moved and were edited too, by their titles, names, links and text. */
#pragma once

#include "restructure/diff/pairing.h"

bool sg_pair_by_content(SgPairing *pairing, unsigned threads, GError **error);
