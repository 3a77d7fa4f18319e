/* Finds the pages of two versions that have the same key, such as a hash of their title. */
#pragma once

#include "restructure/diff/contents.h"

typedef enum {
    SG_KEY_IS_UNIQUE,      /* No other page of either version has it. */
    SG_KEY_IS_BEST,        /* Others have it too, but these two are each other's best match. */
    SG_KEY_HAS_ONE_TARGET, /* Several old pages have it, and just one new page. */
    SG_KEY_IS_AMBIGUOUS,   /* Several new pages have it, and were taken in the order of URL. */
} SgKeyMatch;

typedef struct {
    uint32_t old;
    uint32_t new;
    SgKeyMatch match;
} SgKeyedPair;

typedef struct {
    /* For each page, or 0. Paired pages count too, as they make a key less distinctive. */
    const uint64_t *old;
    const uint64_t *new;
    bool with_name;             /* The last name in the path must be the same as well. */
    const SgContents *contents; /* Helps to choose among pages of one name. May be NULL. */
} SgKeys;

/* A new array of SgKeyedPair, of pages that may have moved. A copy pairs only with a copy. */
GArray *sg_pairs_of_equal_key(const SgPairing *pairing, const SgKeys *keys);
