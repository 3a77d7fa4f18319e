/* Measures of single pages. Each adds columns to `nodes`, a table with a row for each node. */
#pragma once

#include "graph/graph.h"
#include "graph/table.h"

/* `depth`: the fewest clicks from `start`, which may be SG_NONE; null without a path. */
void sg_add_depths(const SgGraph *graph, uint32_t start, SgTable *nodes);

/* Two columns of these names, which count the distinct pages that link to it and from it. */
void sg_add_degrees(const SgGraph *graph, const char *in, const char *out, SgTable *nodes);

/* The same without the edges that are true in `left_out`, which may be NULL. */
void sg_add_degrees_without(const SgGraph *graph, const bool *left_out, const char *in,
                            const char *out, SgTable *nodes);

/* `pagerank`: unweighted, with a damping of 0.85, as Gephi's default. The ranks add up to 1. */
bool sg_add_pagerank(const SgGraph *graph, SgTable *nodes, GError **error);

/* The same by power iteration, which needs no copy of the graph. sg_add_pagerank uses it on large
 * graphs, and igraph on the others. */
void sg_add_pagerank_by_iteration(const SgGraph *graph, SgTable *nodes);

/* `hub` and `authority` (Kleinberg, 1999), each scaled to a vector of length 1; null without edges.
 * The iteration starts from equal hub scores, so the result is unique even where components tie.
 * False if it had not converged at the limit of rounds. */
bool sg_add_hubs_and_authorities(const SgGraph *graph, SgTable *nodes);

/* `closeness`: 1 over the mean distance to the nodes that it can reach; null if there are none.
 * With fewer `targets` than nodes it is an estimate. */
void sg_add_closeness(const SgGraph *graph, uint32_t targets, unsigned threads, SgTable *nodes);
