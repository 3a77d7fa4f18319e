#include "app/monitor/events.h"

#include "app/monitor/packed_text.h"

#include <string.h>

const char *const sg_event_kind_names[SG_EVENT_KIND_COUNT + 1] = {
    "match-new", "match-changed", "match-gone", "page-new",       "page-changed",  "page-gone",
    "site-down", "site-up",       "notice-new", "deadline-moved", "deadline-near",
};

enum { MAX_LISTED_URLS = 50, MAX_TEXT_LENGTH = 16 << 10 };

char *sg_shortened(const char *text, size_t max_length) {
    const char *end;
    g_utf8_validate_len(text, strnlen(text, max_length), &end);
    return g_strdup_printf("%.*s%s", (int)(end - text), text, *end ? "…" : "");
}

static char *text_to_keep(const char *text) {
    return text && *text ? sg_shortened(text, MAX_TEXT_LENGTH) : NULL;
}

static void add_item(GString *list, const char *separator, const char *item) {
    g_string_append_printf(list, "%s%s", list->len > 0 ? separator : "", item);
}

/* These three return NULL for an empty list. */
static char *list_kinds(unsigned kinds) {
    GString *names = g_string_new(NULL);
    for (unsigned kind = 0; kind < SG_EVENT_KIND_COUNT; kind++)
        if (kinds & 1U << kind)
            add_item(names, ", ", sg_event_kind_names[kind]);
    return g_string_free(names, names->len == 0);
}

static char *list_urls(const SgEvent *event) {
    GString *urls = g_string_new(NULL);
    for (size_t i = 0; event->url_count > 1 && i < MIN(event->url_count, MAX_LISTED_URLS); i++)
        add_item(urls, "\n", event->urls[i]);
    return g_string_free(urls, urls->len == 0);
}

static char *list_patterns(const SgEvent *event) {
    GString *names = g_string_new(NULL);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < event->match_count; i++)
        if (g_hash_table_add(listed, (char *)event->matches[i].pattern))
            add_item(names, ", ", event->matches[i].pattern);
    return g_string_free(names, names->len == 0);
}

static void record_all_urls(SgHistory *history, int64_t id, const SgEvent *event) {
    g_autoptr(GString) urls = g_string_new(NULL);
    for (size_t i = 0; i < event->url_count; i++)
        add_item(urls, "\n", event->urls[i]);
    g_autoptr(ZSTD_CCtx) zstd = ZSTD_createCCtx();
    g_autoptr(GBytes) packed = sg_pack_text(zstd, urls);
    sg_history_run(history, "INSERT INTO event_urls VALUES (?, ?)", "ib", id, packed);
}

void sg_event_record(SgHistory *history, const char *site, int64_t time, const SgEvent *event) {
    g_autofree char *urls = list_urls(event);
    g_autofree char *patterns = list_patterns(event);
    g_autofree char *also = list_kinds(event->also & ~(1U << event->kind));
    g_autofree char *text = text_to_keep(event->text);
    g_autofree char *old_text = text_to_keep(event->old_text);
    int64_t id = sg_history_run(
        history,
        "INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0), ?, nullif(?, 0),"
        " nullif(?, 0), nullif(?, 0), ?, NULL) RETURNING id",
        "ittttttititiiit", time, sg_event_kind_names[event->kind], site, event->urls[0], patterns,
        text, old_text, (int64_t)event->url_count, urls,
        event->match_count > 0 ? event->matches[0].id : 0, also, (int64_t)event->deadline,
        (int64_t)event->old_deadline, (int64_t)event->document_page, event->linked_from);
    for (size_t i = 0; i < event->match_count; i++)
        sg_history_run(history, "INSERT OR IGNORE INTO event_matches VALUES (?, ?, ?)", "iit", id,
                       event->matches[i].id, event->matches[i].pattern);
    if (event->url_count > MAX_LISTED_URLS)
        record_all_urls(history, id, event);
}

/* clang-format off */
#define SELECT_EVENTS(order)                                                                       \
    "SELECT id, " SG_SQL_TIME("time") " AS time, kind, site, url, pattern, text, old_text, pages," \
    " coalesce(urls, url) AS urls, match_id AS 'match', also, " SG_SQL_DATE("deadline")            \
    " AS deadline, " SG_SQL_DATE("old_deadline") " AS old_deadline, document_page, linked_from,"     \
    " refused FROM events WHERE id > ?1 AND ?2 IN (0, id) AND site = coalesce(?3, site)"           \
    " AND (?4 = 0 AND ?5 ISNULL OR EXISTS (SELECT 1 FROM event_matches AS m WHERE event = id"      \
    "  AND ?4 IN (0, m.match_id) AND m.pattern = coalesce(?5, m.pattern)))"                        \
    " AND (?6 ISNULL OR EXISTS (SELECT 1 FROM json_each(?6)"                                       \
    "  WHERE value = kind OR instr(also, value)))"                                                 \
    " ORDER BY id " order " LIMIT ?7"
/* clang-format on */

SgTable *sg_events_read(SgHistory *history, const SgEventFilter *filter, GError **error) {
    g_autofree char *names = list_kinds(filter->kinds);
    g_autoptr(GString) kinds = g_string_new(NULL);
    g_string_printf(kinds, "[\"%s\"]", names ? names : "");
    g_string_replace(kinds, ", ", "\",\"", 0);
    sqlite3_stmt *rows = sg_history_query(
        history, filter->newest_first ? SELECT_EVENTS("DESC") : SELECT_EVENTS("ASC"), "iititti",
        filter->after, filter->id, filter->site, filter->match, filter->pattern,
        names ? kinds->str : NULL, filter->limit ? (int64_t)filter->limit : INT64_MAX);
    return sg_history_table(history, rows, "itttttttititttitt", error);
}

SgTable *sg_event_pages(SgHistory *history, int64_t event, GError **error) {
    g_autoptr(GBytes) all =
        sg_history_bytes(history, "SELECT urls FROM event_urls WHERE event = ?", event);
    g_autoptr(GString) urls = sg_unpack_text(all);
    sqlite3_stmt *rows = sg_history_query(
        history, "SELECT coalesce(urls, url) FROM events WHERE id = ?", "i", event);
    while (sg_history_next(history, rows))
        if (urls->len == 0)
            g_string_assign(urls, sg_row_text(rows, 0));
    if (!sg_history_check(history, error))
        return NULL;
    SgTable *table = sg_table_new(0);
    sg_table_add(table, "url", SG_TEXT);
    for (char *rest = urls->str; rest && *rest;)
        sg_table_append(table, &(SgCell){.text = strsep(&rest, "\n")});
    return table;
}

int64_t sg_events_last(SgHistory *history) {
    return sg_history_run(history, "SELECT max(id) FROM events", "");
}
