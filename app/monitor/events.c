#include "app/monitor/events.h"

#include <string.h>

const char *const sg_event_kind_names[SG_EVENT_KIND_COUNT + 1] = {
    "match-new",    "match-changed", "match-gone", "page-new",
    "page-changed", "page-gone",     "site-down",  "site-up",
};

enum { MAX_URLS = 50, MAX_TEXT_LENGTH = 16 << 10 };

static char *shortened(const char *text) {
    if (!text || !*text)
        return NULL;
    const char *end;
    g_utf8_validate_len(text, strnlen(text, MAX_TEXT_LENGTH), &end);
    return g_strdup_printf("%.*s%s", (int)(end - text), text, *end ? "…" : "");
}

void sg_event_record(SgHistory *history, const char *site, int64_t time, const SgEvent *event) {
    g_autoptr(GString) urls = g_string_new(event->urls[0]);
    for (size_t i = 1; i < MIN(event->url_count, MAX_URLS); i++)
        g_string_append_printf(urls, "\n%s", event->urls[i]);
    g_autofree char *text = shortened(event->text);
    g_autofree char *old_text = shortened(event->old_text);
    sg_history_run(history,
                   "INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0))",
                   "ittttttiti", time, sg_event_kind_names[event->kind], site, event->urls[0],
                   event->pattern, text, old_text, (int64_t)event->url_count,
                   event->url_count > 1 ? urls->str : NULL, event->match);
}

#define SELECT_EVENTS(order)                                                                       \
    "SELECT id, " SG_SQL_TIME(                                                                     \
        "time") " AS time, kind, site, url, pattern, text, old_text, pages,"                       \
                " coalesce(urls, url) AS urls, match_id AS 'match' FROM events WHERE id > ?1"      \
                " AND ?2 IN (0, id) AND ?3 IN (0, match_id) AND site = coalesce(?4, site) AND "    \
                "instr(?5, kind)"                                                                  \
                " ORDER BY id " order " LIMIT ?6"

SgTable *sg_events_read(SgHistory *history, const SgEventFilter *filter, GError **error) {
    g_autoptr(GString) kinds = g_string_new(NULL);
    for (unsigned kind = 0; kind < SG_EVENT_KIND_COUNT; kind++)
        if (!filter->kinds || filter->kinds & 1U << kind)
            g_string_append_printf(kinds, "%s ", sg_event_kind_names[kind]);
    sqlite3_stmt *rows = sg_history_query(
        history, filter->newest_first ? SELECT_EVENTS("DESC") : SELECT_EVENTS("ASC"), "iiitti",
        filter->after, filter->id, filter->match, filter->site, kinds->str,
        filter->limit ? (int64_t)filter->limit : INT64_MAX);
    return sg_history_table(history, rows, "itttttttiti", error);
}

int64_t sg_events_last(SgHistory *history) {
    return sg_history_run(history, "SELECT max(id) FROM events", "");
}
