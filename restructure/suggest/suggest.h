/* The new links that would most reduce click depth. */
#pragma once

#include "restructure/suggest/suggest_input.h"

extern const char *const sg_relation_names[];

/* Its figures are exact, given that the links before it have been added. */
typedef struct {
    uint32_t source;
    uint32_t target;
    SgRelation relation;
    uint64_t gain;      /* The fall in the sum of the depths that count. */
    double worth;       /* The same with each depth times its favour. */
    uint32_t pages;     /* Those of them that come nearer. */
    uint32_t old_depth; /* Of the target. */
    uint32_t new_depth;
    double average_depth; /* Afterwards, of those that count and can be reached. */
} SgSuggestion;

/* A new array of up to `count` SgSuggestion, chosen greedily, that each save more than one click. A
 * link costs a few passes over the graph. On a large site only the targets with the highest
 * estimated gain are tried, and on a small one all. */
GArray *sg_suggest_links(const SgSuggestInput *input, uint32_t count);
