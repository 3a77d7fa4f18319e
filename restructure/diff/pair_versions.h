/* Pairs the pages of two versions of a site: by path, then by redirect, then by content. */
#pragma once

#include "restructure/diff/pairing.h"

/* Zero is the default of each. */
typedef struct {
    bool is_planned; /* The new site was made from the old one, so no page is unknown. */
    unsigned threads;
} SgPairingOptions;

/* Borrows the sites. Fails only on a damaged store. */
SgPairing *sg_pairing_new(SgSite *old, SgSite *new, const SgPairingOptions *options,
                          GError **error);
