/* How much each link says about where a page belongs. */
#pragma once

#include "graph/graph.h"

/* A link seen from one of its ends. */
typedef struct {
    uint32_t other; /* The node at its other end. */
    uint32_t edge;
} SgTie;

typedef struct {
    const SgGraph *graph;
    SgGraph *incoming; /* The reversed graph. Its weights are the numbers of the edges. */
    float *strength;   /* By edge: above 0, and the same for an edge and its opposite. */
    uint32_t *depths;  /* Clicks from the start, or SG_NONE. */
    SgTie *parents; /* The strongest link that ends a shortest path from the start, or SG_NONE. */
} SgTies;

/* A link is strong if few pages link to its target, if its source links to few, if it is returned,
 * and if it ends a shortest path from `start`. So menus and indexes count for little. The result
 * borrows `graph`. */
SgTies sg_ties_of(const SgGraph *graph, uint32_t start);
void sg_ties_clear(SgTies *ties);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgTies, sg_ties_clear)

/* Writes the strongest links to or from `node`, one for each neighbour, the strongest first.
 * Returns their number, which is at most `room`. */
uint32_t sg_ties_strongest(const SgTies *ties, uint32_t node, SgTie *strongest, uint32_t room);
