/* A table with a row for each node: Gephi's, our own of pages, and Screaming Frog's. */
#pragma once

#include "graph/readers/columns.h"
#include "graph/readers/draft.h"

bool sg_is_node_table(const SgColumns *columns);

/* Reads the current row. A failure is left in `rows`. */
void sg_read_node(SgRows *rows, const SgColumns *columns, SgDraft *draft);
