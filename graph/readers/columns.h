/* Which column of a table holds what, by the names in its header. */
#pragma once

#include "graph/readers/rows.h"

typedef enum {
    SG_COLUMN_SOURCE,
    SG_COLUMN_TARGET,
    SG_COLUMN_WEIGHT,
    SG_COLUMN_TYPE,
    SG_COLUMN_ANCHOR,
    SG_COLUMN_ALT_TEXT,
    SG_COLUMN_STATUS_CODE,
    SG_COLUMN_STATUS,
    SG_COLUMN_KIND,
    SG_COLUMN_FOLLOW,
    SG_COLUMN_NOFOLLOW,
    SG_COLUMN_POSITION,
    SG_COLUMN_ID,
    SG_COLUMN_LABEL,
    SG_COLUMN_URL,
    SG_COLUMN_ADDRESS,
    SG_COLUMN_TITLE,
    SG_COLUMN_DEPTH,
    SG_COLUMN_CONTENT_TYPE,
    SG_COLUMN_REASON,
    SG_COLUMN_REDIRECT,
    SG_COLUMN_CANONICAL,
    SG_COLUMN_NOINDEX,
    SG_COLUMN_COUNT,
} SgColumnRole;

/* The index of a column that the table lacks. */
#define SG_NO_COLUMN SIZE_MAX

typedef struct {
    size_t of[SG_COLUMN_COUNT];
} SgColumns;

SgColumns sg_no_columns(void);

/* Reads the current row as a header. Letter case, spaces and punctuation do not matter. */
SgColumns sg_columns_of_header(const SgRows *rows);

static inline bool sg_has_column(const SgColumns *columns, SgColumnRole role) {
    return columns->of[role] != SG_NO_COLUMN;
}

/* Sets `source` and `target` to the cells of the current row. If one is empty, sets the error of
 * `rows`. */
bool sg_read_endpoints(SgRows *rows, const SgColumns *columns, const char **source,
                       const char **target);
