/* The new links that would most reduce click depth. */
#pragma once

#include "metrics/roles/roles.h"

typedef struct {
    const SgGraph *graph;
    uint32_t start;
    /* For each node, a number for its section and for its community, below the count of nodes. */
    const uint32_t *sections;
    const uint32_t *communities;
    const SgUrlRecord *urls;
    const bool *eligible;    /* Whether a new link may start or end at each node. */
    const bool *counts;      /* Whether each node's depth counts in the gain; NULL if all do. */
    const SgPageRole *roles; /* Or NULL. */
} SgSuggestInput;

/* How the source of a link is related to its target. */
typedef enum {
    SG_RELATION_SECTION,   /* It is in the same section: its listing, or in the same folder or one
                              above. */
    SG_RELATION_SUBFOLDER, /* Both are index pages, and its folder is the next above. */
    SG_RELATION_COMMUNITY, /* The shortest way leads on from it within their community. */
} SgRelation;

extern const char *const sg_relation_names[];

/* Its figures are exact, given that the links before it have been added. */
typedef struct {
    uint32_t source;
    uint32_t target;
    SgRelation relation;
    uint64_t gain;      /* The fall in the sum of the depths that count. */
    uint32_t pages;     /* Those of them that come nearer. */
    uint32_t old_depth; /* Of the target. */
    uint32_t new_depth;
    double average_depth; /* Afterwards, of those that count and can be reached. */
} SgSuggestion;

/* A new array of up to `count` SgSuggestion, chosen greedily, that each save more than one click. A
 * link costs a few passes over the graph: on a large site only the targets that promise most are
 * tried, on a small one all. */
GArray *sg_suggest_links(const SgSuggestInput *input, uint32_t count);
