/* The graph as CSV. `nodes` has a row for each node, and names it in the column `url`. */
#pragma once

#include "graph/graph.h"
#include "graph/table.h"

#include <stdio.h>

/* Source,Target,Weight: what Gephi's spreadsheet import takes for a table of edges. */
void sg_csv_write_edges(const SgGraph *graph, const SgTable *nodes, FILE *stream);

/* With the column of URLs, this is as wide as a spreadsheet gets. */
enum { SG_CSV_MATRIX_MAX_NODES = 16383 };

/* The adjacency matrix, with the weight of each edge in the row of its source. Writes nothing and
 * fails if the graph is too large. */
bool sg_csv_write_matrix(const SgGraph *graph, const SgTable *nodes, FILE *stream, GError **error);
