/* An edge list without a known header. A table that turns out to be something else is refused. */
#pragma once

#include "graph/readers/draft.h"
#include "graph/readers/rows.h"

/* A failure is left in `rows`. */
void sg_read_headerless_list(SgRows *rows, SgDraft *draft);
