#include "app/monitor/reminders.h"

static void add_reminder(SgEventBatch *batch, sqlite3_stmt *row) {
    SgEventMatch match = {sqlite3_column_int64(row, 0), sg_row_text(row, 1)};
    const char *linked_from = sg_row_text(row, 6);
    sg_event_batch_add(batch,
                       &(SgEvent){SG_DEADLINE_NEAR, .matches = &match, .match_count = 1,
                                  .text = sg_row_text(row, 2),
                                  .deadline = (SgDate)sqlite3_column_int64(row, 3),
                                  .document_page = (uint32_t)sqlite3_column_int64(row, 4),
                                  .urls = (const char *[]){sg_row_text(row, 5)}, .url_count = 1,
                                  .linked_from = *linked_from ? linked_from : NULL});
}

void sg_add_reminders(SgEventBatch *batch, SgHistory *history, const SgWatchedSite *site,
                      int64_t now) {
    if (site->remind == 0)
        return;
    sqlite3_stmt *rows = sg_history_query(
        history,
        "SELECT matches.id, pattern, text, deadline, document_page, min(url), linked_from"
        " FROM places CROSS JOIN matches ON matches.id = match_id JOIN pages ON pages.id = page"
        " WHERE deadline BETWEEN ? AND ? AND matches.site = ? AND NOT is_dormant"
        " GROUP BY deadline, matches.id",
        "iit", (int64_t)sg_date_at(now), (int64_t)sg_date_at(now + site->remind + site->every),
        site->name);
    while (sg_history_next(history, rows)) {
        int64_t match = sqlite3_column_int64(rows, 0);
        bool is_first =
            sg_history_run(history, "INSERT OR IGNORE INTO reminders VALUES (?, ?) RETURNING 1",
                           "ii", match, sqlite3_column_int64(rows, 3));
        if (is_first && batch && !sg_event_batch_has_news_of(batch, match))
            add_reminder(batch, rows);
    }
}
