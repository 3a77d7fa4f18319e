/* Link strength: how strongly a link suggests that its two pages belong together. */
#pragma once

#include "graph/graph.h"

/* An edge as seen from one of its ends. */
typedef struct {
    uint32_t other; /* The node at its other end. */
    uint32_t edge;
} SgIncidentEdge;

typedef struct {
    const SgGraph *graph;
    SgGraph *incoming; /* The reversed graph. Its weights are the numbers of the edges. */
    float *strength;   /* By edge: above 0, and the same for an edge and its opposite. */
    uint32_t *depths;  /* Clicks from the start, or SG_NONE. */
    /* By node: the strongest last edge of a shortest path from the start, or SG_NONE. */
    SgIncidentEdge *parents;
} SgLinkStrengths;

/* A link is strong if few pages link to its target, if its source has few outlinks, and if it is
 * reciprocal. Menus and indexes are therefore weak. `start` is the root of `depths` and `parents`.
 * The result borrows `graph`. */
SgLinkStrengths sg_link_strengths_of(const SgGraph *graph, uint32_t start);
void sg_link_strengths_clear(SgLinkStrengths *links);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgLinkStrengths, sg_link_strengths_clear)

/* How many links decide where a page belongs. More make no better map, and the limit keeps the work
 * linear in the pages, however large the menus are. */
enum { SG_STRONG_LINKS_PER_PAGE = 8 };

/* Writes the strongest links to or from `node`, one for each neighbour, the strongest first.
 * Returns their number, which is at most `capacity`. */
uint32_t sg_strongest_links(const SgLinkStrengths *links, uint32_t node, SgIncidentEdge *strongest,
                            uint32_t capacity);
