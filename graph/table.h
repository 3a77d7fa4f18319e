/* Tables of named columns: what measures and layouts produce, and what outputs consume. */
#pragma once

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum { SG_INTEGER, SG_REAL, SG_BOOLEAN, SG_TEXT } SgType;

/* A cell without a value holds SG_NULL_INTEGER (booleans too), NAN or NULL. */
#define SG_NULL_INTEGER INT64_MIN

typedef union {
    int64_t integer; /* A boolean is 0 or 1. */
    double real;
    const char *text; /* Valid UTF-8, borrowed from the site or kept by sg_table_keep. */
} SgCell;

typedef struct {
    const char *name; /* In snake_case. */
    SgType type;
    SgCell *cells;
    bool is_list;     /* Each text is a JSON array of strings. */
    bool is_borrowed; /* The cells are those of another table. */
} SgColumn;

typedef struct {
    size_t row_count;
    GPtrArray *columns; /* Of SgColumn, in order. */
    size_t capacity;
    GStringChunk *texts;
} SgTable;

SgTable *sg_table_new(size_t row_count);
void sg_table_free(SgTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgTable, sg_table_free)

/* Adds a column of nulls and returns its cells, which stay in place until a row is added. */
SgCell *sg_table_add(SgTable *table, const char *name, SgType type);

/* The same, for a text column of lists. */
SgCell *sg_table_add_lists(SgTable *table, const char *name);

/* The cells of a column, all to be written anew. It is added if the table has none of that name,
 * and gets cells of its own if they were borrowed. */
SgCell *sg_table_rewrite(SgTable *table, const char *name, SgType type);

/* Adds a row from a cell for each column, and keeps a copy of its texts:
 *     sg_table_append(table, (SgCell[]){{.text = url}, {.integer = 3}}); */
void sg_table_append(SgTable *table, const SgCell *row);

/* A copy of `text` that lives as long as the table. */
const char *sg_table_keep(SgTable *table, const char *text);

/* Replaces the borrowed texts of a table from sg_table_select with copies of its own. */
void sg_table_keep_texts(SgTable *table);

static inline const SgColumn *sg_table_at(const SgTable *table, size_t index) {
    return g_ptr_array_index(table->columns, index);
}

/* NULL if the table has no such column. */
const SgColumn *sg_table_find(const SgTable *table, const char *name);
const SgCell *sg_table_cells(const SgTable *table, const char *name);

/* The same, with an error that names the nearest column. */
const SgColumn *sg_table_require(const SgTable *table, const char *name, GError **error);

/* A new table of the NULL-ended `names` (NULL for all) and the first `row_count` of `rows` (NULL
 * for the table's own order). It borrows its texts from `table`. */
SgTable *sg_table_select(const SgTable *table, const char *const *names, const size_t *rows,
                         size_t row_count, GError **error);

/* The same in the table's own order, without a copy: it shares the cells, and takes no new row. */
SgTable *sg_table_borrow(const SgTable *table, const char *const *names, size_t row_count,
                         GError **error);

/* Like sg_table_select of all columns, but with texts of its own, so it may outlive `table`. */
SgTable *sg_table_copy(const SgTable *table, const size_t *rows, size_t row_count);

typedef struct {
    const SgColumn *column;
    bool descending;
} SgSortKey;

/* The row numbers in the order of the keys, in a new array. Nulls come last; ties keep order. */
size_t *sg_table_order(const SgTable *table, const SgSortKey *keys, size_t key_count);

bool sg_column_is_null(const SgColumn *column, size_t row);

/* A number or boolean as a double; NAN for a null or a text. */
double sg_column_number(const SgColumn *column, size_t row);
