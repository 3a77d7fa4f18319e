/* What the index's builder and reader share: its tables, and the few ways they use SQLite. */
#pragma once

#include "graph/site.h"

#include <sqlite3.h>

/* A passage of a page. Those of one page stand together, in order. Passages are numbered as they
 * first occur, and a menu that recurs keeps its number. */
typedef struct {
    uint32_t page;
    uint32_t passage;
} SgOccurrence;

/* `passages` has the pages' text, and `words` their folded words, both by passage number.
 * `about` has every SgOccurrence, and each page's bytes of text as uint32_t.
 * `forms` leads from a stem to the other words of the site that have it. */
#define SG_INDEX_SCHEMA                                                                            \
    "CREATE TABLE about (identity TEXT, occurrences BLOB, lengths BLOB);"                          \
    "CREATE TABLE languages (tag TEXT PRIMARY KEY, edition TEXT) WITHOUT ROWID;"                   \
    "CREATE TABLE passages (id INTEGER PRIMARY KEY, language TEXT, text BLOB);"                    \
    "CREATE TABLE forms (stem TEXT, word TEXT, PRIMARY KEY (stem, word)) WITHOUT ROWID;"           \
    "CREATE VIRTUAL TABLE words USING fts5(text, content='', detail=none, columnsize=0, "          \
    "tokenize=ascii);"

/* After one failure every call does nothing, so a caller checks once at the end. */
typedef struct {
    sqlite3 *handle;
    int failure; /* SQLite's code, or 0. */
    GPtrArray *statements;
} SgDatabase;

/* It takes no locks, since an index is written under another name and never changed afterwards. */
SgDatabase sg_database_open(const char *path, bool for_writing);
void sg_database_close(SgDatabase *database);

void sg_database_run(SgDatabase *database, const char *sql);

/* The database owns the statement. */
sqlite3_stmt *sg_database_prepare(SgDatabase *database, const char *sql);

/* Whether there is a further row. After the last, the statement is ready to be bound again. */
bool sg_database_step(SgDatabase *database, sqlite3_stmt *statement);

/* `text` must outlast the statement's steps. */
void sg_bind_text(sqlite3_stmt *statement, int parameter, const char *text);

/* Never NULL. */
const char *sg_row_text(sqlite3_stmt *statement, int column);

/* A new text that differs for any other file than the open store, after any change to it, and for
 * any other version of the index. */
char *sg_index_identity(const SgSite *site);
