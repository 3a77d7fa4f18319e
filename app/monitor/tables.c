#include "app/monitor/tables.h"

#include "app/monitor/config_keys.h"
#include "app/monitor/notify/outbox.h"
#include "search/pattern/patterns.h"

/* Copies the configured sites into a temporary table, so that queries can join them. */
static SgHistory *open_with_sites(const SgWatchConfig *config, int64_t now, GError **error) {
    SgHistory *history = sg_history_open(config->state, false, error);
    if (!history)
        return NULL;
    sg_database_run(&history->database,
                    "PRAGMA temp_store = MEMORY; BEGIN;"
                    "CREATE TEMP TABLE watched (name TEXT PRIMARY KEY, url, every, next_start, "
                    "is_paused, query);"
                    "CREATE TEMP TABLE named (pattern TEXT UNIQUE);"
                    "CREATE TEMP VIEW placed AS SELECT matches.*, pages.url, page, deadline, "
                    "document_page, linked_from FROM matches"
                    " JOIN watched ON name = matches.site JOIN places ON match_id = matches.id"
                    " JOIN pages ON pages.id = page WHERE NOT is_dormant");
    for (size_t i = 0; i < config->sites->len; i++) {
        const SgWatchedSite *site = config->sites->pdata[i];
        int64_t start =
            sg_history_run(history, "SELECT start FROM sites WHERE name = ?", "t", site->name);
        g_autofree char *every = sg_format_period(site->every);
        sg_history_run(history, "INSERT INTO watched VALUES (?, ?, ?, nullif(?, ?), ?, ?)",
                       "tttiiit", site->name, site->url, every,
                       sg_watch_next_start(site, start, now), INT64_MAX, (int64_t)site->is_paused,
                       sg_is_topic(site) ? site->crawl.focus.query : NULL);
    }
    return history;
}

static SgTable *ask(SgHistory *history, const char *sql, const char *types, GError **error) {
    return history ? sg_history_table(history, sg_history_query(history, sql, ""), types, error)
                   : NULL;
}

SgTable *sg_watch_status(const SgWatchConfig *config, int64_t now, GError **error) {
    /* clang-format off */
    static const char sql[] =
        "SELECT name AS site, CASE WHEN is_paused THEN 'paused' WHEN next_start IS NULL THEN 'ended'"
        "  WHEN start IS NULL THEN 'waiting' WHEN is_down THEN 'down' ELSE 'up' END AS state,"
        " " SG_SQL_TIME("start") " AS last_start, duration, every, urls, pages,"
        " (SELECT count(*) FROM matches WHERE site = name AND NOT is_dormant"
        "  AND EXISTS (SELECT 1 FROM places WHERE match_id = id)) AS matches,"
        " " SG_SQL_TIME("next_start") " AS next_start,"
        " (SELECT count(*) FROM events WHERE site = watched.name AND id >"
        "  (SELECT min(delivered) FROM outboxes WHERE outboxes.name <> '" SG_OUTPUT_OUTBOX "'))"
        " AS undelivered,"
        " (SELECT count(*) FROM events WHERE site = watched.name AND refused NOTNULL) AS refused,"
        " url, query, note FROM watched LEFT JOIN sites USING (name) ORDER BY watched.rowid";
    /* clang-format on */
    g_autoptr(SgHistory) history = open_with_sites(config, now, error);
    return ask(history, sql, "tttrtiiitiittt", error);
}

SgTable *sg_watch_results(const SgWatchConfig *config, GError **error) {
    /* clang-format off */
    static const char sql[] =
        "SELECT " SG_SQL_TIME("found") " AS found, changes, pattern, min(url) AS url, text, site,"
        " count(*) AS pages, " SG_SQL_TIME("changed") " AS changed, old_text, id AS 'match',"
        " (SELECT group_concat(url, char(10)) FROM (SELECT url FROM places JOIN pages"
        "  ON pages.id = places.page WHERE match_id = placed.id ORDER BY url LIMIT 50)) AS urls,"
        " " SG_SQL_DATE("deadline") " AS deadline, document_page, linked_from"
        " FROM placed GROUP BY id ORDER BY 1 DESC, site, id";
    /* clang-format on */
    g_autoptr(SgHistory) history = open_with_sites(config, 0, error);
    return ask(history, sql, "tittttittittit", error);
}

/* Gives each pattern a row, even one without matches. An error in the file is left for the watcher
 * to report. */
static void name_patterns(SgHistory *history, char *path, GHashTable *paths_read) {
    g_autoptr(SgPatterns) patterns =
        path && g_hash_table_add(paths_read, path) ? sg_patterns_read(path, NULL) : NULL;
    for (size_t i = 0; patterns && i < patterns->items->len; i++)
        sg_history_run(history, "INSERT OR IGNORE INTO named VALUES (?)", "t",
                       sg_pattern_at(patterns, i)->name);
}

SgTable *sg_watch_pattern_summary(const SgWatchConfig *config, GError **error) {
    g_autoptr(SgHistory) history = open_with_sites(config, 0, error);
    if (!history)
        return NULL;
    g_autoptr(GHashTable) paths_read = g_hash_table_new(g_str_hash, g_str_equal);
    name_patterns(history, config->patterns, paths_read);
    for (size_t i = 0; i < config->sites->len; i++)
        name_patterns(history, ((SgWatchedSite *)config->sites->pdata[i])->text.patterns,
                      paths_read);
    sg_history_run(history, "INSERT OR IGNORE INTO named SELECT DISTINCT pattern FROM placed", "");
    return ask(history,
               "SELECT pattern, coalesce(live, 0) AS matches, coalesce(spread, 0) AS pages,"
               " coalesce(edits, 0) AS changes FROM named"
               " LEFT JOIN (SELECT pattern, count(DISTINCT id) AS live, count(DISTINCT page) AS"
               "  spread FROM placed GROUP BY pattern) USING (pattern)"
               " LEFT JOIN (SELECT pattern, sum(changes) AS edits FROM matches JOIN watched"
               "  ON name = site GROUP BY pattern) USING (pattern) ORDER BY named.rowid",
               "tiii", error);
}

SgTable *sg_watch_events(const SgWatchConfig *config, const SgEventFilter *filter, GError **error) {
    g_autoptr(SgHistory) history = sg_history_open(config->state, false, error);
    return history ? sg_events_read(history, filter, error) : NULL;
}

SgTable *sg_watch_pages(const SgWatchConfig *config, const SgEventFilter *filter, GError **error) {
    g_autoptr(SgHistory) history = sg_history_open(config->state, false, error);
    if (!history)
        return NULL;
    if (filter->id)
        return sg_event_pages(history, filter->id, error);
    sqlite3_stmt *rows = sg_history_query(
        history, "SELECT url FROM places JOIN pages ON id = page WHERE match_id = ? ORDER BY url",
        "i", filter->match);
    return sg_history_table(history, rows, "t", error);
}
