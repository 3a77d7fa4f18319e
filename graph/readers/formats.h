/* The readers of graph files. Each adds the nodes and edges of `input` to `draft`. */
#pragma once

#include "graph/readers/draft.h"
#include "graph/readers/input.h"

typedef bool SgGraphReader(SgInput *input, SgDraft *draft, GError **error);

/* Recognises the format by the content, and calls one of the others. */
SgGraphReader sg_read_graph_file;

/* Edge lists, lists of nodes, adjacency matrices and crawlers' lists of links. */
SgGraphReader sg_read_table;

SgGraphReader sg_read_gexf, sg_read_graphml, sg_read_gml, sg_read_pajek, sg_read_matrix_market;

/* For files that declare more nodes than they list. */
enum { SG_MAX_DECLARED_NODES = 20000000 };
