/* Hashes that show two pages to have the same text for much less than it costs to parse them. */
#pragma once

#include "graph/site.h"

typedef enum {
    SG_FINGERPRINT_OF_BYTES,     /* Of the source as stored: it is not even decompressed. */
    SG_FINGERPRINT_WITHOUT_TAGS, /* Ignores the URLs in links, which a move changes. */
    SG_FINGERPRINT_KIND_COUNT,
} SgFingerprintKind;

/* A new array with a hash for each page. It is 0 for a page that is not `wanted` or has no text. */
uint64_t *sg_fingerprints(SgSite *site, const bool *wanted, SgFingerprintKind kind,
                          unsigned threads, GError **error);
