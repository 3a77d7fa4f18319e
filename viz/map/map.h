/* The map of a site: its pages and links, with labels, a legend and a caption. */
#pragma once

#include "graph/site.h"
#include "viz/canvas.h"
#include "viz/style.h"

typedef struct {
    const SgSiteInfo *site;
    const SgGraph *graph;

    /* A row for each node, with url, title, depth, inlinks, outlinks, pagerank, section, x, y and
     * the columns that `style` names. Pages are ringed where a boolean `marked` is true, and get no
     * label where `generated` is. */
    const SgTable *nodes;
    uint32_t start; /* Or SG_NONE. */
    SgStyleOptions style;
    const char *layout;     /* The name of the layout that gave x and y. */
    const bool *structural; /* For each edge, whether the layout is based on it; NULL for all. */
    const char *scope;      /* Sentences on how the graph differs from the site's; or NULL. */
    const char *group;      /* What a node stands for, such as "section"; NULL for a page. */
    unsigned threads;       /* The picture is the same for any number. */

    /* By row of `pages`, its parent in the site tree or SG_NONE. Only the tree layout cannot do
     * without. */
    const uint32_t *parents;

    /* The rows of `nodes`, and after them the pages outside the graph; or NULL. */
    const SgTable *pages;
} SgMap;
