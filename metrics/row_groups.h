/* Groups the rows of a table by the value of a column. */
#pragma once

#include "graph/table.h"

/* For each of the first `count` rows, the first row with the same text or integer, in a new array.
 * A row without a value is alone. */
uint32_t *sg_first_rows_of_groups(const SgColumn *column, uint32_t count);
