/* Compares the titles of pages. */
#pragma once

#include "restructure/diff/pairing.h"

/* A new array of uint32_t: a hash of each word of a title or a path, ignoring letter case. */
GArray *sg_word_hashes(const char *text);

/* How many of `words` are among `others`. */
unsigned sg_count_shared_words(const GArray *words, const GArray *others);

/* A new array with a hash of each page's title, or 0 for an empty one. */
uint64_t *sg_title_keys(const SgVersion *version);

/* The words that most titles of either version have: the site's name and the like,
 * which a relaunch often changes. A new set. */
GHashTable *sg_common_title_words(const SgPairing *pairing);

/* As sg_title_keys, but ignoring the `common_words`, letter case and the punctuation between
 * words. */
uint64_t *sg_short_title_keys(const SgVersion *version, GHashTable *common_words);

typedef enum {
    SG_TITLES_OTHER,
    SG_TITLE_IS_NARROWER, /* It has all words of the other and more: "Quay bollards", "Bollards". */
    SG_TITLES_NAME_VARIANTS, /* Each has words of its own, too: "Shirt, small", "Shirt, large". */
} SgTitleRelation;

SgTitleRelation sg_title_relation(const char *title, const char *other);
