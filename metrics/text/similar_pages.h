/* Finds the pages with the most similar text, in time that is linear in their number. */
#pragma once

#include "metrics/text/text_vectors.h"

enum { SG_NEIGHBOUR_COUNT = 10 };

typedef struct {
    uint32_t index;   /* In the list of pages. */
    float similarity; /* 0 where a page has no more neighbours. */
} SgNeighbour;

/* A new array with SG_NEIGHBOUR_COUNT entries for each of `pages`: the most similar others among
 * them, the best first. It is approximate. */
SgNeighbour *sg_similar_pages(const SgTextVectors *vectors, const uint32_t *pages, uint32_t count,
                              unsigned threads);
