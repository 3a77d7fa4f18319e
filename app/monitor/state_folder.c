#include "app/monitor/state_folder.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

static const char *const history_endings[] = {"", "-wal", "-shm"};

static bool make_private(const char *path, const char *ending, GError **error) {
    g_autofree char *file = g_strconcat(path, ending, NULL);
    return g_chmod(file, 0600) == 0 || errno == ENOENT || sg_fail_errno(error, "protect", file);
}

/* SQLite takes an empty file for a new database, and gives its other files the same permissions. */
static bool protect_history(const SgWatchConfig *config, GError **error) {
    g_autofree char *path = sg_history_path(config->state);
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd >= 0)
        close(fd);
    for (size_t i = 0; i < G_N_ELEMENTS(history_endings); i++)
        if (!make_private(path, history_endings[i], error))
            return false;
    return true;
}

bool sg_state_folder_protect(const SgWatchConfig *config, GError **error) {
    for (size_t i = 0; i < config->sites->len; i++) {
        const SgWatchedSite *site = config->sites->pdata[i];
        g_autofree char *store = sg_watch_store_path(config, site->name);
        if (sg_crawl_has_credentials(&site->crawl) &&
            !(protect_history(config, error) && make_private(store, "", error)))
            return false;
    }
    return true;
}

typedef struct {
    char *path;
    uint64_t size;
    int64_t modified;
} Store;

static void store_clear(void *store) {
    g_free(((Store *)store)->path);
}

static int oldest_first(const void *a, const void *b) {
    int64_t difference = ((const Store *)a)->modified - ((const Store *)b)->modified;
    return (difference > 0) - (difference < 0);
}

/* The folder may hold the user's own stores too, so only those of known sites count. */
static GArray *list_stores(const SgWatchConfig *config, SgHistory *history, uint64_t *total) {
    GArray *stores = g_array_new(FALSE, FALSE, sizeof(Store));
    g_array_set_clear_func(stores, store_clear);
    sqlite3_stmt *rows = sg_history_query(history, "SELECT name FROM sites", "");
    while (sg_history_next(history, rows)) {
        char *path = sg_watch_store_path(config, sg_row_text(rows, 0));
        GStatBuf file = {0};
        g_stat(path, &file);
        bool is_watched = sg_watch_config_site(config, sg_row_text(rows, 0));
        Store store = {path, (uint64_t)file.st_size, is_watched ? file.st_mtime : 0};
        g_array_append_val(stores, store);
        *total += store.size;
    }
    g_array_sort(stores, oldest_first);
    return stores;
}

static uint64_t size_on_disk(const SgHistory *history) {
    uint64_t size = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(history_endings); i++) {
        g_autofree char *path = g_strconcat(history->path, history_endings[i], NULL);
        GStatBuf file;
        size += g_stat(path, &file) == 0 ? (uint64_t)file.st_size : 0;
    }
    return size;
}

static uint64_t size_in_use(SgHistory *history) {
    return (uint64_t)sg_history_run(history,
                                    "SELECT (page_count - freelist_count) * page_size FROM"
                                    " pragma_page_count, pragma_freelist_count, pragma_page_size",
                                    "");
}

/* Returns whether any were deleted. A match that is gone is deleted with its last event. */
static bool forget_oldest_events(SgHistory *history) {
    sg_history_run(history,
                   "DELETE FROM events WHERE id IN (SELECT id FROM events ORDER BY id"
                   "  LIMIT (SELECT count(*) / 8 + 1 FROM events))"
                   " AND id < (SELECT max(id) FROM events)"
                   " AND NOT EXISTS (SELECT 1 FROM outboxes WHERE delivered < events.id)",
                   "");
    bool any = sg_history_run(history, "SELECT changes()", "") > 0;
    sg_history_run(history,
                   "DELETE FROM matches WHERE id NOT IN (SELECT match_id FROM places)"
                   " AND id NOT IN (SELECT match_id FROM event_matches)",
                   "");
    return any;
}

/* Without its settings, such a site starts from a first crawl if it is ever watched again. */
static void forget_unwatched_sites(const SgWatchConfig *config, SgHistory *history) {
    g_autoptr(SgTable) sites = sg_history_table(
        history, sg_history_query(history, "SELECT name FROM sites WHERE settings NOTNULL", ""),
        "t", NULL);
    for (size_t row = 0; sites && row < sites->row_count; row++) {
        const char *name = sg_table_cells(sites, "name")[row].text;
        if (sg_watch_config_site(config, name))
            continue;
        sg_database_run(&history->database, "BEGIN IMMEDIATE");
        sg_history_run(history, "UPDATE sites SET settings = NULL WHERE name = ?", "t", name);
        sg_history_run(history,
                       "UPDATE matches SET is_dormant = 1 WHERE site = ?"
                       " AND id IN (SELECT match_id FROM places)",
                       "t", name);
        sg_history_run(history, "DELETE FROM pages WHERE site = ?", "t", name);
        sg_database_run(&history->database, "COMMIT");
    }
}

static void shrink_history(const SgWatchConfig *config, SgHistory *history, uint64_t room) {
    if (size_in_use(history) > room)
        forget_unwatched_sites(config, history);
    while (size_in_use(history) > room && forget_oldest_events(history))
        continue;
    sg_database_run(&history->database, "PRAGMA incremental_vacuum");
    /* Another connection may be in the way; the next check tries again. */
    sqlite3_busy_timeout(history->database.handle, 1000);
    sqlite3_wal_checkpoint_v2(history->database.handle, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL,
                              NULL);
}

bool sg_state_folder_trim(const SgWatchConfig *config, SgHistory *history, GError **error) {
    uint64_t limit = config->max_disk;
    uint64_t stored = 0;
    g_autoptr(GArray) stores = list_stores(config, history, &stored);
    if (stored + size_on_disk(history) <= limit)
        return true;
    /* A store can be downloaded again, so the history may always use half of the limit. */
    uint64_t room = limit - MIN(stored, limit / 2);
    shrink_history(config, history, room - room / 4);
    uint64_t kept = size_on_disk(history);
    for (size_t i = 0; i < stores->len && stored + kept > limit; i++) {
        const Store *store = &g_array_index(stores, Store, i);
        g_unlink(store->path);
        stored -= store->size;
    }
    if (!sg_history_check(history, error))
        return false;
    g_autofree char *needed = g_format_size_full(size_in_use(history), G_FORMAT_SIZE_IEC_UNITS);
    return size_in_use(history) <= limit ||
           sg_fail(error,
                   "the text of the pages and the undelivered events take %s; raise max-disk",
                   needed);
}
