/* Whether one text is an edit of another, by the words that they share. */
#pragma once

#include <glib.h>

/* How similar a passage must be to one that it replaces on a page, to be an edit of it. */
#define SG_MIN_EDIT_SIMILARITY 0.5

/* A new copy of `text`. */
char *sg_without_dates(const char *text);

/* A text's bag of words, as a new array for the functions below. It lacks dates and the column
 * headings of a table row, which say nothing of which notice the text is. */
GArray *sg_word_bag(const char *text);

/* From 0 to 1: Dice's coefficient, or a little over a half if one text contains all the words of
 * the other. */
double sg_similarity(const GArray *a, const GArray *b);

typedef struct {
    guint before;
    guint after;
    double similarity;
} SgSimilarPair;

/* Pairs bags of `before` with bags of `after` greedily, the most similar first and each at most
 * once. Returns a new array of SgSimilarPair. In long lists only bags at nearby positions are
 * compared.
 */
GArray *sg_pair_similar(const GPtrArray *before, const GPtrArray *after, double min_similarity);
