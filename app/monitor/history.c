#include "app/monitor/history.h"

#include "base/error.h"

#include <errno.h>
#include <unistd.h>

/* Step N leads from version N to N + 1. A released step never changes: add one. */
static const char *const schema_steps[] = {
    /* `round` counts the crawls that were compared; `settings` are those of the latest. */
    "CREATE TABLE sites (name TEXT PRIMARY KEY, start INT, duration REAL, urls INT, pages INT,"
    " is_down INT NOT NULL DEFAULT 0, note TEXT, settings TEXT, round INT NOT NULL DEFAULT 0);"
    /* `source` is a digest of the page's source, `edition` a digest of the text rules that it was
     * read with, and `round` the crawl in which it was read. All are 0 for a page that is known to
     * exist but has never been read.
     */
    "CREATE TABLE pages (id INTEGER PRIMARY KEY, site TEXT NOT NULL, url TEXT NOT NULL, source INT,"
    " edition INT, round INT, unlinked_since INT, UNIQUE (site, url));"
    /* A zstd frame of the title and the segments, each ending in a NUL. */
    "CREATE TABLE texts (page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE, text BLOB);"
    "CREATE TABLE matches (id INTEGER PRIMARY KEY AUTOINCREMENT, site TEXT NOT NULL,"
    " pattern TEXT NOT NULL, text TEXT NOT NULL, old_text TEXT, found INT, changed INT,"
    " changes INT);"
    "CREATE INDEX matches_by_site ON matches (site);"
    /* The pages that each match is on. A match without a row here is gone. */
    "CREATE TABLE places (match_id INT REFERENCES matches ON DELETE CASCADE, page INT REFERENCES"
    " pages ON DELETE CASCADE, PRIMARY KEY (match_id, page)) WITHOUT ROWID;"
    "CREATE INDEX places_by_page ON places (page);"
    /* Segments that were reported as added to, or removed from, most pages of a site. */
    "CREATE TABLE template_edits (site TEXT, digest INT, round INT, PRIMARY KEY (site, digest))"
    " WITHOUT ROWID;"
    "CREATE TABLE events (id INTEGER PRIMARY KEY AUTOINCREMENT, time INT NOT NULL,"
    " kind TEXT NOT NULL, site TEXT NOT NULL, url TEXT, pattern TEXT, text TEXT, old_text TEXT,"
    " pages INT, urls TEXT, match_id INT);"
    /* An outbox holds the events after `delivered`. */
    "CREATE TABLE outboxes (name TEXT PRIMARY KEY, delivered INT NOT NULL);",

    /* `digest` is of all settings that a site was last checked with, and `addresses` of where
     * its pages were crawled from. `reader` is the SG_READER_VERSION that read a page, or that last
     * checked a site. */
    "ALTER TABLE sites ADD digest INT;"
    "ALTER TABLE sites ADD addresses INT;"
    "ALTER TABLE sites ADD reader INT NOT NULL DEFAULT 1;"
    "ALTER TABLE pages ADD reader INT NOT NULL DEFAULT 1;"
    "ALTER TABLE pages ADD linked_from TEXT;"
    /* A dormant match has left the results by a change of the configuration, or is a notice that
     * has expired. It comes back without an event. */
    "ALTER TABLE matches ADD is_dormant INT NOT NULL DEFAULT 0;"
    /* A deadline is an SgDate. */
    "ALTER TABLE places ADD deadline INT;"
    "ALTER TABLE places ADD document_page INT;"
    "CREATE INDEX places_by_deadline ON places (deadline) WHERE deadline NOTNULL;"
    /* The deadlines that need no further reminder. */
    "CREATE TABLE reminders (match_id INT REFERENCES matches ON DELETE CASCADE, deadline INT,"
    " PRIMARY KEY (match_id, deadline)) WITHOUT ROWID;"
    "CREATE TABLE notice_keys (site TEXT, key INT, match_id INT REFERENCES matches"
    " ON DELETE CASCADE, PRIMARY KEY (site, key)) WITHOUT ROWID;"
    "ALTER TABLE events ADD also TEXT;"
    "ALTER TABLE events ADD deadline INT;"
    "ALTER TABLE events ADD old_deadline INT;"
    "ALTER TABLE events ADD document_page INT;"
    "ALTER TABLE events ADD linked_from TEXT;"
    "ALTER TABLE events ADD refused TEXT;"
    "CREATE INDEX refused_events ON events (site) WHERE refused NOTNULL;"
    /* All pages of an event that has more than `urls` lists: a zstd frame, with a line for each. */
    "CREATE TABLE event_urls (event INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,"
    " urls BLOB);"
    "CREATE TABLE event_matches (event INT REFERENCES events ON DELETE CASCADE, match_id INT,"
    " pattern TEXT, PRIMARY KEY (event, match_id)) WITHOUT ROWID;"
    "INSERT INTO event_matches SELECT id, match_id, pattern FROM events WHERE match_id NOTNULL;",
};

enum { SCHEMA_VERSION = G_N_ELEMENTS(schema_steps), BUSY_TIMEOUT_MS = 10 * 60 * 1000 };

static void connect(SgHistory *history, const char *path, int flags) {
    SgDatabase *database = &history->database;
    *database = (SgDatabase){.statements = g_ptr_array_new()};
    database->failure = sqlite3_open_v2(path, &database->handle, SQLITE_OPEN_NOMUTEX | flags, NULL);
    sqlite3_busy_timeout(database->handle, BUSY_TIMEOUT_MS);
    sg_database_run(database, "PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 65536");
    g_hash_table_remove_all(history->statements);
}

static int64_t version_of(SgHistory *history) {
    return sg_history_run(history, "PRAGMA user_version", "");
}

static void upgrade(SgHistory *history) {
    SgDatabase *database = &history->database;
    sg_database_run(database, "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL;"
                              "BEGIN IMMEDIATE");
    for (int64_t step = version_of(history); step < SCHEMA_VERSION; step++)
        sg_database_run(database, schema_steps[step]);
    g_autofree char *end = g_strdup_printf("PRAGMA user_version = %d; COMMIT", SCHEMA_VERSION);
    sg_database_run(database, end);
}

/* Switches to a temporary copy of the database, which can be upgraded for this reader alone. */
static void switch_to_copy(SgHistory *history) {
    SgDatabase original = history->database;
    connect(history, "", SQLITE_OPEN_READWRITE);
    sqlite3 *copy = history->database.handle;
    sqlite3_backup *backup = sqlite3_backup_init(copy, "main", original.handle, "main");
    sqlite3_backup_step(backup, -1);
    history->database.failure = backup ? sqlite3_backup_finish(backup) : sqlite3_errcode(copy);
    sg_database_close(&original);
}

/* Even to read a database with a write-ahead log, SQLite creates the log if there is none. Without
 * a log no watcher is running, so a user without write permission can open the file as immutable.
 */
static void connect_without_writing(SgHistory *history, const char *path) {
    g_autofree char *log = g_strconcat(path, "-wal", NULL);
    g_autofree char *escaped = g_uri_escape_string(path, "/", FALSE);
    g_autofree char *uri =
        g_strdup_printf("file://%s?immutable=%d", escaped, !g_file_test(log, G_FILE_TEST_EXISTS));
    connect(history, uri, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
}

static bool connect_reader(SgHistory *history, const char *state, const char *path,
                           GError **error) {
    if (access(path, R_OK | W_OK) == 0 && access(state, W_OK) == 0)
        connect(history, path, SQLITE_OPEN_READWRITE); /* So that it removes a log that it made. */
    else if (access(path, R_OK) == 0)
        connect_without_writing(history, path);
    else if (errno == ENOENT)
        connect(history, ":memory:", SQLITE_OPEN_READWRITE);
    else
        return sg_fail_errno(error, "read", history->path);
    return true;
}

char *sg_history_path(const char *state) {
    return g_build_filename(state, "history.sqlite", NULL);
}

SgHistory *sg_history_open(const char *state, bool for_writing, GError **error) {
    g_autoptr(SgHistory) history = g_new0(SgHistory, 1);
    history->path = sg_history_path(state);
    history->statements = g_hash_table_new(NULL, NULL);
    g_autofree char *absolute = g_canonicalize_filename(history->path, NULL); /* Never a URI. */
    if (for_writing)
        connect(history, absolute, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    else if (!connect_reader(history, state, absolute, error))
        return NULL;
    int64_t version = version_of(history);
    if (!sg_history_check(history, error))
        return NULL;
    if (version < 0 || version > SCHEMA_VERSION) {
        sg_fail(error, "%s is from a newer sitegraph; upgrade, or choose another state folder",
                history->path);
        return NULL;
    }
    if (version < SCHEMA_VERSION && !for_writing)
        switch_to_copy(history);
    if (version < SCHEMA_VERSION)
        upgrade(history);
    return sg_history_check(history, error) ? g_steal_pointer(&history) : NULL;
}

void sg_history_close(SgHistory *history) {
    if (!history)
        return;
    if (history->database.statements)
        sg_database_close(&history->database);
    g_hash_table_unref(history->statements);
    g_free(history->path);
    g_free(history);
}

static void bind_bytes(sqlite3_stmt *statement, int parameter, GBytes *bytes) {
    sqlite3_bind_blob64(statement, parameter, g_bytes_get_data(bytes, NULL),
                        g_bytes_get_size(bytes), SQLITE_STATIC);
}

sqlite3_stmt *sg_history_query(SgHistory *history, const char *sql, const char *types, ...) {
    sqlite3_stmt *statement = g_hash_table_lookup(history->statements, sql);
    if (!statement && !(statement = sg_database_prepare(&history->database, sql)))
        return NULL;
    g_hash_table_insert(history->statements, (char *)sql, statement);
    va_list values;
    va_start(values, types);
    for (int parameter = 1; *types; types++, parameter++) {
        if (*types == 'i')
            sqlite3_bind_int64(statement, parameter, va_arg(values, int64_t));
        else if (*types == 'r')
            sqlite3_bind_double(statement, parameter, va_arg(values, double));
        else if (*types == 't')
            sg_bind_text(statement, parameter, va_arg(values, const char *));
        else
            bind_bytes(statement, parameter, va_arg(values, GBytes *));
    }
    va_end(values);
    return statement;
}

bool sg_history_next(SgHistory *history, sqlite3_stmt *rows) {
    return sg_database_step(&history->database, rows);
}

int64_t sg_history_finish(SgHistory *history, sqlite3_stmt *rows) {
    int64_t result = 0;
    while (sg_history_next(history, rows))
        result = sqlite3_column_int64(rows, 0);
    return result;
}

GBytes *sg_history_bytes(SgHistory *history, const char *sql, int64_t id) {
    sqlite3_stmt *rows = sg_history_query(history, sql, "i", id);
    GBytes *result = NULL;
    while (sg_history_next(history, rows)) {
        const void *bytes = sqlite3_column_blob(rows, 0);
        result = g_bytes_new(bytes, (size_t)sqlite3_column_bytes(rows, 0));
    }
    return result;
}

static SgCell cell_of(sqlite3_stmt *row, int column, char type) {
    bool is_null = sqlite3_column_type(row, column) == SQLITE_NULL;
    if (type == 'i')
        return (SgCell){.integer = is_null ? SG_NULL_INTEGER : sqlite3_column_int64(row, column)};
    if (type == 'r')
        return (SgCell){.real = is_null ? NAN : sqlite3_column_double(row, column)};
    return (SgCell){.text = is_null ? NULL : sg_row_text(row, column)};
}

SgTable *sg_history_table(SgHistory *history, sqlite3_stmt *rows, const char *types,
                          GError **error) {
    g_autoptr(SgTable) table = sg_table_new(0);
    int count = sqlite3_column_count(rows);
    for (int i = 0; i < count; i++)
        sg_table_add(table, sqlite3_column_name(rows, i),
                     types[i] == 'i'   ? SG_INTEGER
                     : types[i] == 'r' ? SG_REAL
                                       : SG_TEXT);
    g_autofree SgCell *cells = g_new(SgCell, (size_t)count + 1);
    while (sg_history_next(history, rows)) {
        for (int i = 0; i < count; i++)
            cells[i] = cell_of(rows, i, types[i]);
        sg_table_append(table, cells);
    }
    return sg_history_check(history, error) ? g_steal_pointer(&table) : NULL;
}

bool sg_history_check(const SgHistory *history, GError **error) {
    int failure = history->database.failure;
    if (failure == SQLITE_CORRUPT || failure == SQLITE_NOTADB)
        return sg_fail(error,
                       "cannot use %s: %s; restore it from a backup, or move it away to begin anew",
                       history->path, sqlite3_errstr(failure));
    return sg_database_check(&history->database, "use", history->path, error);
}
