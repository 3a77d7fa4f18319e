/* The table format of the printer: columns that line up on a terminal. */
#pragma once

#include "export/print_options.h"
#include "export/table_source.h"

#include <stdio.h>

void sg_aligned_table_print(const SgTableSource *source, const SgPrintOptions *options,
                            FILE *stream);
