/* The one printer of tables: aligned for people, CSV and JSON for programs. */
#pragma once

#include "export/print_options.h"
#include "export/table_source.h"

#include <stdio.h>

extern const char *const sg_table_format_names[]; /* NULL-ended. */

void sg_table_print(const SgTable *table, const SgPrintOptions *options, FILE *stream);

/* The same, a part at a time. In the table format, the first part decides the decimals of real
 * numbers, and a transposed table must be one part. */
void sg_table_source_print(const SgTableSource *source, const SgPrintOptions *options,
                           FILE *stream);
