#include "metrics/templates/repeats.h"

#include "base/large_array.h"

/* For the counting sort below, which goes through `symbols` in either direction: a symbol's end,
 * and for a nearer symbol what lies there. */
SG_PREFETCHER void prefetch_place(const uint32_t *symbols, ptrdiff_t ahead, const uint32_t *ends,
                                  const uint32_t *sorted) {
    __builtin_prefetch(&ends[symbols[2 * ahead]]);
    __builtin_prefetch(&sorted[ends[symbols[ahead]]]);
}

/* A counting sort brings the places of each `a` together, and among those an array by `b` does the
 * work of a hash table. */
static SgSymbols combine(SgSymbols a, SgSymbols b, uint32_t length, bool keeps_unique) {
    g_autofree uint32_t *ends = sg_new_large0(uint32_t, (size_t)a.count + 1);
    for (uint32_t i = 0; i < length; i++)
        ends[a.at[i] + 1]++;
    for (uint32_t symbol = 0; symbol < a.count; symbol++)
        ends[symbol + 1] += ends[symbol];
    g_autofree uint32_t *sorted = sg_new_large0(uint32_t, (size_t)length + 1);
    for (uint32_t i = 0; i < length; i++) {
        if (length - i > 2 * SG_PREFETCH_AHEAD)
            prefetch_place(a.at + i, SG_PREFETCH_AHEAD, ends, sorted);
        sorted[ends[a.at[i]]++] = b.at[i];
    }

    SgSymbols both = {sg_new_large0(uint32_t, (size_t)length + 1), SG_ONCE_ONLY + 1};
    g_autofree uint32_t *firsts =
        sg_new_large0(uint32_t, (size_t)b.count + 1); /* In `sorted`, plus 1. */
    for (uint32_t symbol = 0, i = 0; symbol < a.count; symbol++) {
        for (uint32_t begin = i; i < ends[symbol]; i++) {
            if (length - i > SG_PREFETCH_AHEAD)
                __builtin_prefetch(&firsts[sorted[i + SG_PREFETCH_AHEAD]]);
            uint32_t *first = &firsts[sorted[i]];
            bool is_new = *first <= begin;
            if (is_new) {
                *first = i + 1;
                sorted[i] = SG_ONCE_ONLY;
            }
            if (sorted[*first - 1] == SG_ONCE_ONLY && (keeps_unique || !is_new))
                sorted[*first - 1] = both.count++;
            sorted[i] = sorted[*first - 1];
        }
    }
    for (uint32_t i = length; i-- > 0;) {
        if (i >= 2 * SG_PREFETCH_AHEAD)
            prefetch_place(a.at + i, -SG_PREFETCH_AHEAD, ends, sorted);
        both.at[i] = sorted[--ends[a.at[i]]];
    }
    return both;
}

SgSymbols sg_symbols_combined(SgSymbols a, SgSymbols b, uint32_t length) {
    return combine(a, b, length, true);
}

SgSymbols sg_symbols_paired(SgSymbols singles, uint32_t length) {
    return combine(singles, (SgSymbols){singles.at + 1, singles.count}, length - 1, false);
}

SgOccurrences *sg_symbols_occurrences(SgSymbols symbols, const SgLinkSequence *sequence,
                                      uint32_t length) {
    SgOccurrences *all_counts = sg_new_large0(SgOccurrences, (size_t)symbols.count + 1);
    for (uint32_t i = 0, page = 0; i < length; i++) {
        if (length - i > SG_PREFETCH_AHEAD)
            __builtin_prefetch(&all_counts[symbols.at[i + SG_PREFETCH_AHEAD]]);
        page += sg_is_gap(sequence, i) && page < sequence->page_count;
        SgOccurrences *counts = &all_counts[symbols.at[i]];
        if (counts->uses++ > 0 && counts->last_page == page)
            continue;
        counts->consecutive += counts->pages++ > 0 && counts->last_page + 1 == page;
        counts->last_page = page;
    }
    return all_counts;
}
