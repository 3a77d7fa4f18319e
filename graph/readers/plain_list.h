/* An edge list without a header that we know. It may also be some other table, and is then refused.
 */
#pragma once

#include "graph/readers/draft.h"
#include "graph/readers/rows.h"

/* A failure is left in `rows`. */
void sg_read_plain_list(SgRows *rows, SgDraft *draft);
