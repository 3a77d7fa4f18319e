/* A thin wrapper around SQLite, for the search index and the monitor. */
#pragma once

#include <glib.h>
#include <sqlite3.h>
#include <stdbool.h>

/* After one failure every call does nothing, so a caller checks once at the end. */
typedef struct {
    sqlite3 *handle;
    int failure;      /* SQLite's code, or 0. */
    int system_error; /* The errno behind that failure, or 0. */
    GPtrArray *statements;
} SgDatabase;

/* Opens it without file locks: an index is written under a temporary name and never changed
 * afterwards. */
SgDatabase sg_database_open(const char *path, bool for_writing);
void sg_database_close(SgDatabase *database);

/* Fails with "cannot VERB PATH" and the cause, if any call has failed. */
bool sg_database_check(const SgDatabase *database, const char *verb, const char *path,
                       GError **error);

void sg_database_run(SgDatabase *database, const char *sql);

/* The database owns the statement. */
sqlite3_stmt *sg_database_prepare(SgDatabase *database, const char *sql);

/* Returns whether there is another row. After the last one, the statement is reset. */
bool sg_database_step(SgDatabase *database, sqlite3_stmt *statement);

/* `text` is not copied, so it must stay valid while the statement is stepped. */
void sg_bind_text(sqlite3_stmt *statement, int parameter, const char *text);

/* Never NULL. */
const char *sg_row_text(sqlite3_stmt *statement, int column);
