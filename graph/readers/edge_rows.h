/* The cells of a row as an edge. A failure is left in `rows`. */
#pragma once

#include "graph/readers/columns.h"
#include "graph/readers/draft.h"

/* As sg_parse_number, but also with a decimal comma. */
bool sg_parse_weight(const char *text, double *weight);

/* Leaves `weight` as it is if the cell is empty. */
bool sg_read_weight(SgRows *rows, size_t column, double *weight);

/* As sg_draft_node and sg_draft_find, for a name in a cell. */
uint32_t sg_node_named(SgDraft *draft, const char *name);
uint32_t sg_find_node_named(const SgDraft *draft, const char *name);

bool sg_read_edge(SgRows *rows, const SgColumns *columns, SgDraft *draft, SgDraftEdge *edge);
