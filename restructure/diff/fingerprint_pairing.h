/* Pairs pages whose text did not change at all, without parsing them. */
#pragma once

#include "restructure/diff/pairing.h"

/* Also notes which of the pairs that addresses made have the same text. */
bool sg_pair_by_fingerprint(SgPairing *pairing, unsigned threads, GError **error);
