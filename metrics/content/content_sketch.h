/* A sketch from which the similarity of two texts can be estimated: one-permutation MinHash (Li,
 * Owen and Zhang, 2012) over shingles of three words, keeping a byte of each bin. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { SG_SKETCH_BINS = 128 };

typedef struct {
    uint8_t bins[SG_SKETCH_BINS];
} SgSketch;

/* Starts as all zero. */
typedef struct {
    uint32_t highest[SG_SKETCH_BINS];
} SgSketcher;

/* Adds a block of squeezed text. No phrase reaches from one block into the next. */
void sg_sketcher_add(SgSketcher *sketcher, const char *text, size_t length);
SgSketch sg_sketcher_finish(const SgSketcher *sketcher);

/* An estimate of the Jaccard index of the two sets of phrases, good to about 0.04. */
double sg_sketch_similarity(const SgSketch *a, const SgSketch *b);

/* The number of words in squeezed text. As in a word processor, spaces separate them, and each
 * Chinese or Japanese character counts as one. */
uint32_t sg_count_words(const char *text, size_t length);
