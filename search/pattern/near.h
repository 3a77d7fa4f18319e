/* The NEAR operator: finds hits that are within a few words of each other. */
#pragma once

#include "page/words/words.h"

/* Whether at most `distance` words separate an SgRange of `left` from one of `right`, in either
 * order. Unless `hits` is NULL, all such ranges are added to it. Sorts both lists. */
bool sg_find_near_hits(const char *text, GArray *left, GArray *right, uint32_t distance,
                       GArray *hits);

/* By start, and then by end. */
int sg_compare_ranges(const void *a, const void *b);
