#include "search/database.h"

#include "base/error.h"

#include <errno.h>

/* A failed commit leaves its errno with the file, and not with the connection. */
static int system_error_of(sqlite3 *handle) {
    int cause = sqlite3_system_errno(handle);
    if (!cause)
        sqlite3_file_control(handle, "main", SQLITE_FCNTL_LAST_ERRNO, &cause);
    return cause;
}

static void record_result(SgDatabase *database, int result) {
    if (database->failure || result == SQLITE_ROW || result == SQLITE_DONE)
        return;
    database->failure = result;
    if (result == SQLITE_FULL)
        database->system_error = ENOSPC;
    else if (result == SQLITE_IOERR && database->handle)
        database->system_error = system_error_of(database->handle);
}

bool sg_database_check(const SgDatabase *database, const char *verb, const char *path,
                       GError **error) {
    if (!database->failure)
        return true;
    errno = database->system_error;
    return errno
               ? sg_fail_errno(error, verb, path)
               : sg_fail(error, "cannot %s %s: %s", verb, path, sqlite3_errstr(database->failure));
}

SgDatabase sg_database_open(const char *path, bool for_writing) {
    SgDatabase database = {.statements = g_ptr_array_new()};
    g_autofree char *absolute = g_canonicalize_filename(path, NULL); /* Never a "file:" URI. */
    int flags = SQLITE_OPEN_NOMUTEX | (for_writing ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY);
    record_result(&database, sqlite3_open_v2(absolute, &database.handle, flags, "unix-none"));
    return database;
}

void sg_database_close(SgDatabase *database) {
    for (size_t i = 0; i < database->statements->len; i++)
        sqlite3_finalize(database->statements->pdata[i]);
    g_ptr_array_unref(database->statements);
    record_result(database, sqlite3_close(g_steal_pointer(&database->handle)));
}

void sg_database_run(SgDatabase *database, const char *sql) {
    if (!database->failure)
        record_result(database, sqlite3_exec(database->handle, sql, NULL, NULL, NULL));
}

sqlite3_stmt *sg_database_prepare(SgDatabase *database, const char *sql) {
    sqlite3_stmt *statement = NULL;
    if (!database->failure)
        record_result(database, sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL));
    g_ptr_array_add(database->statements, statement);
    return statement;
}

bool sg_database_step(SgDatabase *database, sqlite3_stmt *statement) {
    int result = database->failure ? database->failure : sqlite3_step(statement);
    record_result(database, result);
    if (result != SQLITE_ROW)
        sqlite3_reset(statement);
    return result == SQLITE_ROW;
}

void sg_bind_text(sqlite3_stmt *statement, int parameter, const char *text) {
    sqlite3_bind_text(statement, parameter, text, -1, SQLITE_STATIC);
}

const char *sg_row_text(sqlite3_stmt *statement, int column) {
    const unsigned char *text = sqlite3_column_text(statement, column);
    return text ? (const char *)text : "";
}
