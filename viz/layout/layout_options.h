/* The kinds of layout, and their options. */
#pragma once

#include "graph/graph.h"
#include "graph/table.h"

/* The default is 0. */
typedef enum {
    SG_LAYOUT_BACKBONE, /* Springs and charges on the links that carry structure. */
    SG_LAYOUT_YIFAN_HU, /* Springs and charges on all links. */
    SG_LAYOUT_RADIAL,   /* Rings by click depth. */
    SG_LAYOUT_SECTIONS, /* A bubble for each value of the column `section`, which it needs. */
    SG_LAYOUT_TREE,     /* Rings by level in the tree of `parents`. */
} SgLayoutKind;

/* By kind, and NULL-ended. */
extern const char *const sg_layout_names[];

typedef struct {
    SgLayoutKind kind;
    uint32_t seed;
    unsigned threads; /* 0 is one for each processor. The result is the same for any number. */
    uint32_t start;   /* The start page, or SG_NONE. */

    /* A group number for each node, below the count of nodes; or NULL. The backbone layout uses
     * these groups as its clusters instead of detecting communities. */
    const uint32_t *groups;

    /* For the tree layout: the parent of each node, or SG_NONE. */
    const uint32_t *parents;

    /* Unless NULL, an array that receives for each edge whether the layout is based on it: a
     * connected subset for backbone, all for yifan-hu, the tree for radial and tree, none for
     * sections. */
    bool *structural;
} SgLayoutOptions;

/* The typical distance from a node to its nearest neighbour. It suits Gephi's node sizes. */
#define SG_LAYOUT_SPACING 30.0
