/* The options that every table has: its columns, its order, its length and its format. */
#pragma once

#include "base/option.h"
#include "export/table_printer.h"

typedef struct {
    int format; /* An SgTableFormat, or -1 to go by the output's extension. */
    char **columns;
    char **sort;
    uint32_t limit; /* UINT32_MAX for none. */
    char *output;
    bool transposed;
} SgTableOptions;

/* All are for an SgTableOptions. */
extern const SgOptionGroup sg_table_selection_group; /* `columns`, `sort` and `limit`. */
extern const SgOptionGroup sg_table_group;           /* Those and `format`. */
extern const SgOptionGroup sg_table_output_group;

/* `default_columns`, unless the user chose columns. */
const char *const *sg_table_shown_columns(const SgTableOptions *options,
                                          const char *const *default_columns);

/* A new list of the columns to sort by. */
char **sg_table_sort_columns(const SgTableOptions *options);

/* A new list of the columns that will be shown or sorted by. */
char **sg_table_needed_columns(const SgTableOptions *options, const char *const *default_columns);

/* A new array of the row numbers of `table`, as `options` sorts them. */
size_t *sg_table_sorted_rows(const SgTable *table, const SgTableOptions *options, GError **error);

/* A new table of the chosen columns and rows of `table`, from which it borrows. `default_columns`
 * may be NULL for all. */
SgTable *sg_table_apply_options(const SgTable *table, const SgTableOptions *options,
                                const char *const *default_columns, GError **error);

/* Writes the whole table to the file `options->output`. */
bool sg_table_save(const SgTable *table, const SgTableOptions *options, GError **error);
bool sg_table_source_save(const SgTableSource *source, const SgTableOptions *options,
                          GError **error);
