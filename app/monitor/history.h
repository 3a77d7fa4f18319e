/* The monitor's history of pages, matches and events, in SQLite. The schema is in history.c. */
#pragma once

#include "graph/table.h"
#include "search/database.h"

/* A connection, for one thread at a time. After one failure every call does nothing, so a caller
 * checks once at the end. */
typedef struct {
    SgDatabase database;
    char *path;
    GHashTable *statements; /* By the address of their SQL. */
} SgHistory;

/* The path of the history in the folder `state`, as a new string. */
char *sg_history_path(const char *state);

/* The history in the folder `state`. A writer upgrades it. A reader changes nothing, and needs no
 * write permission; for a reader, a history that does not exist yet is empty. */
SgHistory *sg_history_open(const char *state, bool for_writing, GError **error);
/* Rolls back what was not committed. */
void sg_history_close(SgHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgHistory, sg_history_close)

/* `sql` is a literal. `types` has a letter for each parameter: `i` for an int64_t, `r` for a
 * double, `t` for a text or NULL, and `b` for a GBytes. Take all rows with sg_history_next. */
sqlite3_stmt *sg_history_query(SgHistory *history, const char *sql, const char *types, ...);
bool sg_history_next(SgHistory *history, sqlite3_stmt *rows);

/* Runs a statement to its end. Returns the integer that its last row begins with, or 0. */
int64_t sg_history_finish(SgHistory *history, sqlite3_stmt *rows);
#define sg_history_run(history, ...)                                                               \
    sg_history_finish(history, sg_history_query(history, __VA_ARGS__))

/* The new bytes that a query for one `id` gives; NULL if it has no row. */
GBytes *sg_history_bytes(SgHistory *history, const char *sql, int64_t id);

/* The rows as a new table, under the query's names. `types` has `i`, `r` or `t` for each column. */
SgTable *sg_history_table(SgHistory *history, sqlite3_stmt *rows, const char *types,
                          GError **error);

/* Whether all calls so far succeeded. */
bool sg_history_check(const SgHistory *history, GError **error);

/* SQL for a time in seconds as ISO 8601. */
#define SG_SQL_TIME(seconds) "strftime('%Y-%m-%dT%H:%M:%SZ', " seconds ", 'unixepoch')"
/* The same for an SgDate that may be NULL. */
#define SG_SQL_DATE(date)                                                                          \
    "iif(" date ", printf('%04d-%02d-%02d', " date " / 10000, " date " / 100 % 100, " date         \
    " % 100), NULL)"
