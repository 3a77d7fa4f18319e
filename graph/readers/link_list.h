/* A crawler's list of links, with the fetch result of each target: Screaming Frog's
 * all_inlinks.csv, and our own table of links. */
#pragma once

#include "graph/readers/columns.h"
#include "graph/readers/draft.h"

bool sg_is_link_list(const SgColumns *columns);

/* Reads the rows that follow the header. A failure is left in `rows`. */
void sg_read_link_list(SgRows *rows, const SgColumns *columns, SgDraft *draft);
