/* Hashes that show two pages to have the same text for much less than it costs to parse them. */
#pragma once

#include "graph/site.h"

typedef enum {
    SG_PRINT_OF_BYTES,     /* Of the source as stored: it is not even decompressed. */
    SG_PRINT_WITHOUT_TAGS, /* Blind to the addresses in links, which a move changes. */
    SG_PRINT_KIND_COUNT,
} SgPrintKind;

/* A new array with a hash for each page. It is 0 for a page that is not `wanted`, and for one with
 * nothing to go by. */
uint64_t *sg_fingerprints(SgSite *site, const bool *wanted, SgPrintKind kind, unsigned threads,
                          GError **error);
