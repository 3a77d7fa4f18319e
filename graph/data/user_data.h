/* The user's own numbers about URLs, such as clicks or backlinks. They know nothing of a site, so
 * they can be kept in a store and joined to any version of it. */
#pragma once

#include "graph/data/measures.h"
#include "graph/table.h"

/* The columns that every file's table begins with. */
enum {
    SG_DATA_URL,  /* The identity of a URL, or a path; or the text of a cell that is neither. */
    SG_DATA_ROWS, /* How many rows of the file were combined into this one. */
    SG_DATA_FIRST_COLUMN,
};

/* One file, with a row for each different URL. It is reference-counted, and never changes once it
 * has been read. */
typedef struct {
    char *name;
    SgTable *table;
    GArray *measures;  /* Of SgMeasure, for each column of `table`. */
    GPtrArray *memory; /* Of GBytes: blocks that its texts point into. */
    char **remarks;    /* For the user, on how it was read; or NULL. A store does not keep them. */
} SgDataFile;

/* It has the first columns, whose cells the caller fills. */
SgDataFile *sg_data_file_new(const char *name, size_t row_count);
SgDataFile *sg_data_file_ref(SgDataFile *file);
void sg_data_file_unref(SgDataFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgDataFile, sg_data_file_unref)

SgCell *sg_data_file_add(SgDataFile *file, const char *name, SgType type, SgMeasure measure);

static inline SgMeasure sg_data_measure(const SgDataFile *file, size_t column) {
    return g_array_index(file->measures, SgMeasure, column);
}

static inline const char *sg_data_url(const SgDataFile *file, size_t row) {
    return sg_table_at(file->table, SG_DATA_URL)->cells[row].text;
}

static inline int64_t sg_data_rows(const SgDataFile *file, size_t row) {
    return sg_table_at(file->table, SG_DATA_ROWS)->cells[row].integer;
}

/* The index of the user's column of that name, or 0. */
size_t sg_data_find_column(const SgDataFile *file, const char *name);

/* Several files. Their columns of one name count as one column. */
typedef struct SgUserData {
    GPtrArray *files; /* Of SgDataFile. */
    char *weight;     /* The column that the user chose to rank pages by, or NULL. */
} SgUserData;

SgUserData *sg_user_data_new(void);
void sg_user_data_free(SgUserData *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgUserData, sg_user_data_free)

static inline SgDataFile *sg_user_data_at(const SgUserData *data, size_t index) {
    return g_ptr_array_index(data->files, index);
}

/* A new set of the `given` files, after those `kept` that they do not replace. A file replaces one
 * of its name, and one with which it shares a column that adds up: a newer export is not added to
 * an older one. Either may be NULL; so is the result if both are. */
SgUserData *sg_user_data_merge(const SgUserData *kept, const SgUserData *given);

/* The names of all the user's columns in a new list, each once. */
char **sg_user_data_columns(const SgUserData *data);

/* The measure of the first column of that name; SG_MEASURE_COUNT if there is none. */
SgMeasure sg_user_data_measure(const SgUserData *data, const char *column);

/* The name of the column that best stands for one of the measures from `first` to `last`, or NULL.
 */
const char *sg_user_data_find(const SgUserData *data, SgMeasure first, SgMeasure last);
