/* Showing a table: the options that every such command has, and what they do. */
#pragma once

#include "api/analysis/analysis.h"
#include "base/option.h"
#include "export/table_printer.h"

typedef struct {
    int format; /* An SgTableFormat, or -1 to go by the output's extension. */
    char **columns;
    char **sort;
    uint32_t limit;
    char *output;
    bool transposed;
} SgTableOptions;

extern const SgOptionGroup sg_table_group;
/* -o, for the same struct. */
extern const SgOptionGroup sg_table_output_group;

/* `default_columns`, unless the user chose columns. */
const char *const *sg_table_shown_columns(const SgTableOptions *options,
                                          const char *const *default_columns);

/* The new list of the columns to sort by. */
char **sg_table_sort_columns(const SgTableOptions *options);

/* The new list of the columns that will be shown or sorted by. */
char **sg_table_needed_columns(const SgTableOptions *options, const char *const *default_columns);

/* The new row numbers of `table`, as `options` sorts them. */
size_t *sg_table_sorted_rows(const SgTable *table, const SgTableOptions *options, GError **error);

/* Sorts, cuts and prints or saves. `default_columns` may be NULL for all columns. */
bool sg_table_show(const SgTable *table, const SgTableOptions *options,
                   const char *const *default_columns, GError **error);

/* Whether it goes to people, as opposed to a program. */
bool sg_table_is_for_humans(const SgTableOptions *options);
