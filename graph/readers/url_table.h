/* A user's table with a column of URLs: a plain list, or an export of a spreadsheet, an analytics
 * service or another crawler. It keeps every cell, so that the column can be chosen once the site
 * is known, and the other columns can be used as data. */
#pragma once

#include "graph/readers/input.h"

typedef struct {
    char *name;        /* Of its file. */
    GPtrArray *header; /* The names of the columns; empty if the file gives none. */
    size_t column_count;
    size_t row_count;

    char separator;
    GString *cells;
    GArray *rows;
} SgUrlTable;

/* Fails unless the file is a table in text, and has an address in it. */
SgUrlTable *sg_url_table_read(SgInput *input, GError **error);

/* A table of one column, to be filled with sg_url_table_add. */
SgUrlTable *sg_url_table_new(const char *name);
void sg_url_table_add(SgUrlTable *table, const char *url);

void sg_url_table_free(SgUrlTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgUrlTable, sg_url_table_free)

/* Empty if the row has no such column. */
const char *sg_url_table_cell(const SgUrlTable *table, size_t row, size_t column);

typedef struct {
    size_t index;
    /* For each row its URL, which may be relative as in a link; NULL for a row that is skipped. */
    GPtrArray *urls;
    size_t skipped;
    char *remark; /* For the user: the column taken and the rows skipped; or NULL. */
} SgUrlColumn;

/* Whether a URL, which may be relative, lies on the site. */
typedef bool SgSiteTest(const char *url, void *data);

/* The column with the most different URLs on the site, and among equals the first. Its URLs on
 * other sites are not skipped. Without a test there is no one site: all URLs with a host count, and
 * relative ones are skipped. */
SgUrlColumn *sg_url_table_column(const SgUrlTable *table, SgSiteTest *is_on_site, void *data);
void sg_url_column_free(SgUrlColumn *column);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgUrlColumn, sg_url_column_free)
