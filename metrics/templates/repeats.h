/* Counts how links, and pairs of adjacent links, repeat across pages, in linear time. */
#pragma once

#include "metrics/templates/link_sequence.h"

/* How often one symbol occurs, and on how many pages. */
typedef struct {
    uint32_t uses;
    uint32_t pages;
    uint32_t consecutive; /* Of those pages, the ones that directly follow another of them. */
    uint32_t last_page;
} SgOccurrences;

/* A symbol is a small integer that stands for a value, such as an anchor text. This holds one for
 * each position of a sequence. */
typedef struct {
    uint32_t *at;
    uint32_t count; /* Symbols are below this. */
} SgSymbols;

/* New symbols that are equal at two places just where both `a` and `b` are. Free their `at`. */
SgSymbols sg_symbols_combined(SgSymbols a, SgSymbols b, uint32_t length);

/* The same for each place but the last, and the place after it. Most such pairs occur just once,
 * and all of those share the symbol SG_ONCE_ONLY. */
enum { SG_ONCE_ONLY = 0 };
SgSymbols sg_symbols_paired(SgSymbols singles, uint32_t length);

/* A new array, by symbol, over the first `length` places of `sequence`. */
SgOccurrences *sg_symbols_occurrences(SgSymbols symbols, const SgLinkSequence *sequence,
                                      uint32_t length);
