#include "app/monitor/notify/outbox.h"

static void open_after(SgHistory *history, const char *name, int64_t event) {
    sg_history_run(history, "INSERT OR IGNORE INTO outboxes VALUES (?, ?)", "ti", name, event);
}

void sg_outbox_open(SgHistory *history, const char *name) {
    open_after(history, name, sg_events_last(history));
}

void sg_outbox_discard(SgHistory *history, const char *name) {
    sg_history_run(history, "DELETE FROM outboxes WHERE name = ?", "t", name);
}

void sg_outboxes_replace(SgHistory *history, const char *channel, char **names) {
    sg_database_run(&history->database, "BEGIN IMMEDIATE");
    int64_t delivered = sg_events_last(history);
    g_autoptr(SgTable) known = sg_history_table(
        history,
        sg_history_query(history,
                         "SELECT name, delivered FROM outboxes WHERE name || ' ' GLOB ? || ' *'",
                         "t", channel),
        "ti", NULL);
    for (size_t row = 0; known && row < known->row_count; row++) {
        const char *name = sg_table_cells(known, "name")[row].text;
        if (g_strv_contains((const char *const *)names, name))
            continue;
        delivered = MIN(delivered, sg_table_cells(known, "delivered")[row].integer);
        sg_outbox_discard(history, name);
    }
    for (; *names; names++)
        open_after(history, *names, delivered);
    sg_database_run(&history->database, "COMMIT");
}

static void remove_through(SgHistory *history, const char *name, int64_t event) {
    sg_history_run(history, "UPDATE outboxes SET delivered = ?1 WHERE name = ?2 AND delivered < ?1",
                   "it", event, name);
}

SgTable *sg_outbox_peek(SgHistory *history, const char *name, SgEventFilter filter,
                        GError **error) {
    int64_t last = sg_events_last(history);
    filter.after =
        sg_history_run(history, "SELECT coalesce(min(delivered), ?) FROM outboxes WHERE name = ?",
                       "it", INT64_MAX, name);
    SgTable *events = sg_events_read(history, &filter, error);
    if (events && events->row_count == 0 && filter.after < last)
        remove_through(history, name, last);
    return events;
}

void sg_outbox_remove(SgHistory *history, const char *name, const SgTable *events,
                      const char *refusal) {
    const SgCell *ids = sg_table_cells(events, "id");
    sg_database_run(&history->database, "BEGIN IMMEDIATE");
    for (size_t row = 0; refusal && row < events->row_count; row++)
        sg_history_run(history,
                       "UPDATE events SET refused = coalesce(refused || char(10), '') || ?"
                       " || ': ' || ? WHERE id = ?",
                       "tti", name, refusal, ids[row].integer);
    remove_through(history, name, ids[events->row_count - 1].integer);
    sg_database_run(&history->database, "COMMIT");
}
