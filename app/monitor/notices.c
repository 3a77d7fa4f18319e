#include "app/monitor/notices.h"

#include "api/collect/discovery_results.h"
#include "app/monitor/similarity.h"
#include "crawl/focus/query.h"
#include "graph/responses.h"
#include "search/dates/deadlines.h"
#include "search/pattern/matcher.h"

#include <string.h>

typedef struct {
    GArray *notices;
    SgMatcher *matcher;
    SgDeadlines *deadlines;
    SgText *text;
    const char *url;
} Finder;

static void notice_clear(void *data) {
    SgNotice *notice = data;
    g_free(notice->url);
    g_free(notice->text);
    g_free(notice->linked_from);
}

/* A row stays the same notice when its dates change, or it moves on to the next page of the list.
 */
static void add_if_notice_row(const SgMatch *match, void *data) {
    const Finder *finder = data;
    if (!(match->piece.flags & SG_SEGMENT_IS_RECORD) || !match->deadline)
        return;
    g_autofree char *undated = sg_without_dates(match->piece.text);
    int64_t key = sg_digest(undated, strlen(undated));
    SgNotice notice = {g_strdup(finder->url), g_strdup(match->piece.text),
                       .deadline = match->deadline, .keys = {key, key}};
    if (strlen(undated) < match->piece.length)
        g_array_append_val(finder->notices, notice);
    else
        notice_clear(&notice);
}

static void add_page_notice(const Finder *finder, const char *title, const char *snippet,
                            SgDate deadline) {
    const GString *content = finder->text->content;
    bool has_both = title && *title && snippet && !strstr(snippet, title);
    SgNotice notice = {
        .url = g_strdup(finder->url),
        .text = has_both ? g_strconcat(title, "\n", snippet, NULL)
                         : g_strdup(snippet ? snippet : title),
        .deadline = deadline,
        .keys = {sg_digest(finder->url, strlen(finder->url)),
                 sg_digest(content->str, content->len)},
    };
    g_array_append_val(finder->notices, notice);
}

static void add_notices_of_result(Finder *finder, const SgTable *results, size_t row) {
    guint known = finder->notices->len;
    if (sg_table_cells(results, "data_links")[row].integer == 0)
        sg_matcher_match(finder->matcher, finder->url, finder->text, add_if_notice_row, finder,
                         NULL);
    bool has_deadline = sg_table_cells(results, "deadline")[row].text;
    bool is_data = g_strcmp0(sg_table_cells(results, "class")[row].text, "data") == 0;
    if (finder->notices->len > known || !(is_data || has_deadline))
        return;
    sg_deadlines_read(finder->deadlines, finder->url, finder->text);
    add_page_notice(finder, sg_table_cells(results, "title")[row].text,
                    sg_table_cells(results, "snippet")[row].text,
                    sg_deadline_of_page(finder->deadlines));
}

GArray *sg_notices_find(SgSite *site, const SgCrawlOptions *options, GError **error) {
    g_autoptr(SgTable) results = sg_discovery_results(site, options, false, error);
    g_autoptr(SgFocusQuery) query = results ? sg_focus_query_new(options, error) : NULL;
    if (!query)
        return NULL;
    g_autoptr(GHashTable) records = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t url = 0; url < site->url_count; url++)
        g_hash_table_insert(records, (char *)site->urls[url].url, (void *)&site->urls[url]);
    g_autoptr(GArray) notices = g_array_new(FALSE, FALSE, sizeof(SgNotice));
    g_array_set_clear_func(notices, notice_clear);
    g_autoptr(SgResponseReader) reader = sg_response_reader_new();
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    g_autoptr(SgMatcher) matcher = sg_matcher_new(query->patterns, query->languages);
    g_autoptr(SgDeadlines) deadlines = sg_deadlines_new();
    g_autoptr(SgText) text = sg_text_new();
    for (size_t row = 0; row < results->row_count; row++) {
        const char *url = sg_table_cells(results, "url")[row].text;
        SgHtmlSource source;
        if (!sg_response_read_source(reader, site, g_hash_table_lookup(records, url), &source,
                                     error))
            return NULL;
        sg_text_read(text, parser, &source, sg_patterns_detail(query->patterns));
        add_notices_of_result(&(Finder){notices, matcher, deadlines, text, url}, results, row);
    }
    return g_steal_pointer(&notices);
}

typedef struct {
    SgHistory *history;
    const char *topic;
    int64_t now;
    SgEventBatch *batch;
    GHashTable *seen; /* The ids of the matches that this discovery has found so far. */
} Saver;

static void add_event(const Saver *saver, const SgNotice *notice, int64_t match, SgEventKind kind,
                      SgDate old_deadline) {
    sg_event_batch_add(
        saver->batch,
        &(SgEvent){kind, .urls = (const char *[]){notice->url}, .url_count = 1,
                   .matches = &(SgEventMatch){match, saver->topic}, .match_count = 1,
                   .text = notice->text, .deadline = notice->deadline, .old_deadline = old_deadline,
                   .document_page = notice->document_page, .linked_from = notice->linked_from});
}

static void save_place(const Saver *saver, const SgNotice *notice, int64_t match) {
    int64_t page = sg_history_run(saver->history,
                                  "INSERT INTO pages (site, url, linked_from) VALUES (?, ?, ?)"
                                  " ON CONFLICT DO UPDATE SET url = url RETURNING id",
                                  "ttt", saver->topic, notice->url, notice->linked_from);
    sg_history_run(saver->history, "DELETE FROM places WHERE match_id = ?", "i", match);
    sg_history_run(saver->history, "INSERT INTO places VALUES (?, ?, nullif(?, 0), nullif(?, 0))",
                   "iiii", match, page, (int64_t)notice->deadline, (int64_t)notice->document_page);
}

static int64_t save_new(const Saver *saver, const SgNotice *notice) {
    int64_t match = sg_history_run(saver->history,
                                   "INSERT INTO matches (site, pattern, text, found, changes)"
                                   " VALUES (?1, ?1, ?2, ?3, 0) RETURNING id",
                                   "tti", saver->topic, notice->text, saver->now);
    save_place(saver, notice, match);
    add_event(saver, notice, match, SG_NOTICE_NEW, 0);
    return match;
}

static void save_known(const Saver *saver, const SgNotice *notice, int64_t match) {
    SgDate known = (SgDate)sg_history_run(
        saver->history, "SELECT deadline FROM places WHERE match_id = ?", "i", match);
    if (!notice->deadline || notice->deadline == known)
        return;
    save_place(saver, notice, match);
    sg_history_run(saver->history,
                   "UPDATE matches SET old_text = text, text = ?, changed = ?,"
                   " changes = changes + 1, is_dormant = 0 WHERE id = ?",
                   "tii", notice->text, saver->now, match);
    add_event(saver, notice, match, SG_DEADLINE_MOVED, known);
}

static void save_notice(const Saver *saver, const SgNotice *notice) {
    int64_t match = sg_history_run(
        saver->history, "SELECT min(match_id) FROM notice_keys WHERE site = ? AND key IN (?, ?)",
        "tii", saver->topic, notice->keys[0], notice->keys[1]);
    if (!match && sg_is_expired(notice->deadline, sg_date_at(saver->now)))
        return;
    if (!match)
        match = save_new(saver, notice);
    else if (!g_hash_table_contains(saver->seen, GSIZE_TO_POINTER(match)))
        save_known(saver, notice, match);
    g_hash_table_add(saver->seen, GSIZE_TO_POINTER(match));
    /* The text of a page may differ at each visit, so only its first is remembered. */
    bool is_new = sg_event_batch_has_news_of(saver->batch, match);
    for (size_t i = 0; i < (is_new ? G_N_ELEMENTS(notice->keys) : 1); i++)
        sg_history_run(saver->history, "INSERT OR IGNORE INTO notice_keys VALUES (?, ?, ?)", "tii",
                       saver->topic, notice->keys[i], match);
}

void sg_notices_save(const GArray *notices, SgHistory *history, const char *topic, int64_t now,
                     SgEventBatch *batch) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Saver saver = {history, topic, now, batch, seen};
    for (size_t i = 0; i < notices->len; i++)
        save_notice(&saver, &g_array_index(notices, SgNotice, i));
    sg_history_run(history,
                   "UPDATE matches SET is_dormant = 1 WHERE site = ? AND NOT is_dormant"
                   " AND EXISTS (SELECT 1 FROM places WHERE match_id = id AND deadline < ?)",
                   "ti", topic, (int64_t)sg_date_at(now));
}
