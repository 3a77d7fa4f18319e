/* The term counts of all pages, as they are gathered on several threads. They lie in one array for
 * each thread: a million small blocks would leave the heap full of holes, and every later malloc
 * slow. */
#pragma once

#include "metrics/text/tokenizer.h"

typedef struct {
    SgWeightedTerm *items;
    uint32_t count;
} SgTermList;

typedef struct SgTermCounts SgTermCounts;

/* Every page starts without terms. */
SgTermCounts *sg_term_counts_new(uint32_t page_count, unsigned threads);
void sg_term_counts_free(SgTermCounts *counts);

uint32_t sg_term_counts_page_count(const SgTermCounts *counts);

/* Copies `terms`, a result of sg_tokenizer_take_counts. `worker` is as for sg_parallel_for. */
void sg_term_counts_set(SgTermCounts *counts, uint32_t page, unsigned worker, const GArray *terms);

/* The items may be changed in place. They are valid until the next sg_term_counts_set. */
SgTermList sg_term_counts_of(const SgTermCounts *counts, uint32_t page);
