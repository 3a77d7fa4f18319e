/* The one printer of tables: aligned for people, CSV and JSON for programs. */
#pragma once

#include "export/print_options.h"
#include "graph/table.h"

#include <stdio.h>

extern const char *const sg_table_format_names[]; /* NULL-ended. */

void sg_table_print(const SgTable *table, const SgPrintOptions *options, FILE *stream);
