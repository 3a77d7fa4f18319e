/* Printing a table, or saving it. */
#pragma once

#include "api/outputs/table_options.h"

/* Sorts, limits, and prints or saves. `default_columns` may be NULL for all columns. */
bool sg_table_show(const SgTable *table, const SgTableOptions *options,
                   const char *const *default_columns, GError **error);

/* Prints or saves a table whose columns and rows have been chosen already. */
bool sg_table_show_whole(const SgTable *table, const SgTableOptions *options, GError **error);
bool sg_table_source_show(const SgTableSource *source, const SgTableOptions *options,
                          GError **error);

/* Whether it is printed for people, as opposed to a program. */
bool sg_table_is_for_humans(const SgTableOptions *options);

/* Whether it is printed for people on a terminal, which can highlight hits. */
bool sg_table_is_on_terminal(const SgTableOptions *options);
