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
} SgLayoutKind;

/* By kind, and NULL-ended. */
extern const char *const sg_layout_names[];

typedef struct {
    SgLayoutKind kind;
    uint32_t seed;
    unsigned threads; /* 0 is one for each processor. The result is the same for any number. */
    uint32_t start;   /* The start page, or SG_NONE. */

    /* For each node, a number below the count of nodes; or NULL. The backbone layout keeps those
     * with one number together, where it would otherwise find such groups by their links. */
    const uint32_t *groups;

    /* Unless NULL, has room for every edge and receives whether it carried the layout: a
     * connected choice for backbone, all for yifan-hu, the tree for radial, none for sections. */
    bool *structural;
} SgLayoutOptions;

/* The usual distance from a node to its nearest neighbour. It suits Gephi's sizes of nodes. */
#define SG_LAYOUT_SPACING 30.0
