/* The columns of results that only some sites give a value. */
#pragma once

#include "graph/table.h"

/* A new list of `columns` and, where a row of `table` has a value for them, `deadline`,
 * `document_page` and `linked_from`. */
GStrv sg_with_notice_columns(const char *const *columns, const SgTable *table);
