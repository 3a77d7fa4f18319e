/* The site that links are suggested for, and how two of its pages may be related. */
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
    const double *favour;    /* What a click saved is worth for each node, from 1 up; or NULL. */
} SgSuggestInput;

/* How the source of a link is related to its target. */
typedef enum {
    SG_RELATION_SECTION,   /* It is in the same section: its listing, or in the same folder or one
                              above. */
    SG_RELATION_SUBFOLDER, /* Both are index pages, and its folder is the next above. */
    SG_RELATION_COMMUNITY, /* The shortest way leads on from it within their community. */
} SgRelation;
