/* What each page is about, as a TF-IDF vector of its most telling terms. */
#pragma once

#include "metrics/text/term_counts.h"

typedef struct {
    uint32_t page_count;
    uint32_t text_count; /* The pages that have any word. */
    uint32_t term_count;
    size_t *first; /* By page, and one more: where its vector begins in `terms`. */
    SgWeightedTerm *terms;
    GHashTable *numbers; /* Each term's number plus 1, by its hash. */
    GArray *frequencies; /* Of uint32_t, by number: the pages that have the term. */
} SgTextVectors;

/* Each `term` is a number below `term_count`, in rising order, and the weights have length 1. A
 * page that was not read has no terms. */
static inline SgTermList sg_text_vector(const SgTextVectors *vectors, uint32_t page) {
    return (SgTermList){vectors->terms + vectors->first[page],
                        (uint32_t)(vectors->first[page + 1] - vectors->first[page])};
}

/* Takes ownership of `counts`. `sample` is what they were cut down by, or NULL. */
SgTextVectors *sg_text_vectors_new(SgTermCounts *counts, const SgTextVectors *sample,
                                   unsigned threads);
void sg_text_vectors_free(SgTextVectors *vectors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgTextVectors, sg_text_vectors_free)

/* A new array of the `most` counts that would weigh most among the pages of `sample`. It saves
 * keeping all counts of all pages until the terms' frequencies are known. */
GArray *sg_cut_down_counts(const GArray *counts, const SgTextVectors *sample, uint32_t most);

/* The cosine of two pages' vectors, from 0 to 1. */
double sg_text_similarity(const SgTextVectors *vectors, uint32_t a, uint32_t b);

/* One page's vector spread out by term, which compares it with many others several times faster.
 * Each thread needs its own. */
typedef struct SgTextProbe SgTextProbe;

SgTextProbe *sg_text_probe_new(const SgTextVectors *vectors);
void sg_text_probe_free(SgTextProbe *probe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgTextProbe, sg_text_probe_free)

/* As sg_text_similarity. It is quick while `page` stays the same. */
float sg_text_probe_similarity(SgTextProbe *probe, uint32_t page, uint32_t other);

/* Prefetches the vectors of some pages that are about to be compared. */
void sg_text_vectors_prefetch(const SgTextVectors *vectors, const uint32_t *pages, uint32_t count);

/* These take the hash of a term. Its number, or UINT32_MAX if no text has it: */
uint32_t sg_term_number(const SgTextVectors *vectors, uint32_t term);
/* The share of the texts that have it: */
double sg_term_share(const SgTextVectors *vectors, uint32_t term);
/* Its weight in the vector of a page: */
double sg_term_weight(const SgTextVectors *vectors, uint32_t term, uint32_t page);

/* A GCompareFunc for SgWeightedTerm. */
int sg_heaviest_term_first(const void *left, const void *right);
