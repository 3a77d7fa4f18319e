/* Graph formats of plain lines. `nodes` has a row for each node, and the text columns `url` and
 * `title`. */
#pragma once

#include "graph/graph.h"
#include "graph/table.h"

#include <stdio.h>

/* The weighted adjacency matrix, with each node's URL in a comment. */
void sg_matrix_market_write(const SgGraph *graph, const SgTable *nodes, unsigned threads,
                            FILE *stream);

/* Vertices are labelled with their URLs, since readers take a label for a name. */
void sg_pajek_write(const SgGraph *graph, const SgTable *nodes, unsigned threads, FILE *stream);

/* For Graphviz. Nodes are labelled with their titles, and link to their pages. */
void sg_dot_write(const SgGraph *graph, const SgTable *nodes, unsigned threads, FILE *stream);
