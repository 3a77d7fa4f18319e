/* A view: the graph that figures, tables and pictures are made of, chosen from a site. */
#pragma once

#include "graph/site.h"

typedef enum {
    SG_NODES_PAGES,     /* The page graph. */
    SG_NODES_ALL,       /* With orphans and every other internal URL. */
    SG_NODES_INDEXABLE, /* An analysis makes the page graph, and keeps these pages of it. */
} SgNodeChoice;

extern const char *const sg_node_choice_names[];

typedef struct {
    const SgGraph *graph;
    uint32_t start; /* Or SG_NONE. */

    /* The nodes of the graph, and then the orphans that it leaves out. */
    uint32_t row_count;
    uint32_t *urls; /* The site's URL of each row; of a group, that of its first member. */
    uint32_t *rows; /* The row of each of the site's URLs, or SG_NONE. */
    bool is_cut;    /* Whether sg_view_keep has narrowed it. */

    const char **groups; /* The name of each row once they are grouped; otherwise NULL. */

    SgSite *site;
    SgNodeChoice nodes;
    SgGraph *own_graph;
} SgView;

/* It borrows from `site`. */
SgView *sg_view_new(SgSite *site, SgNodeChoice nodes, GError **error);
void sg_view_free(SgView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgView, sg_view_free)

/* A new graph on the nodes of the view, of the site's links but those `left_out`, which has a flag
 * for each link or is NULL. The site's URLs and links must be loaded. */
SgGraph *sg_view_graph_without(const SgView *view, const bool *left_out);

/* The same with a node for every row, and only the links of the orphans. */
SgGraph *sg_view_orphan_links(const SgView *view, const bool *left_out);

/* Replaces the view's graph with that of sg_view_graph_without. */
void sg_view_leave_out(SgView *view, const bool *left_out);

/* Cuts the view down to the rows that are `kept`. `start` is one of their nodes, or SG_NONE. */
void sg_view_keep(SgView *view, const bool *kept, uint32_t start);

/* Makes one node of the nodes with each name, and drops the orphans. Weights add up. `names` is by
 * row, and its strings must outlive the view. */
void sg_view_collapse(SgView *view, const char *const *names);
