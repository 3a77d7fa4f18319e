/* The table format of the printer: columns that line up on a terminal. */
#pragma once

#include "export/print_options.h"
#include "graph/table.h"

#include <stdio.h>

void sg_aligned_table_print(const SgTable *table, const SgPrintOptions *options, FILE *stream);
