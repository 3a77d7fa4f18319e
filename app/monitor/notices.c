#include "app/monitor/notices.h"

#include "api/collect/discovery_results.h"
#include "app/monitor/similarity.h"
#include "crawl/focus/query.h"
#include "graph/responses.h"
#include "page/link_flags.h"
#include "search/dates/deadlines.h"
#include "search/pattern/matcher.h"

#include <string.h>

typedef struct {
    GArray *notices;
    const SgSite *site;
    GHashTable *records;   /* By URL. */
    GHashTable *deadlines; /* The ISO date, or NULL, by the URL of each result that is a notice. */
    SgMatcher *matcher;
    SgDeadlines *deadline_reader;
    SgText *text;

    /* Of the result that is being read. */
    const char *url;
    const char *linked_from;
    GPtrArray *notice_links; /* Its SgLink to results that are notices. */
    bool has_notice_rows;
} Finder;

static void notice_clear(void *data) {
    SgNotice *notice = data;
    g_free(notice->url);
    g_free(notice->text);
    g_free(notice->linked_from);
}

static const char *text_at(const SgTable *results, const char *column, size_t row) {
    return sg_table_cells(results, column)[row].text;
}

static const char *landing_url(const SgSite *site, const SgLink *link) {
    uint32_t target = sg_url_landing(site->urls, link->target);
    return target == SG_NONE || target == link->source ? "" : site->urls[target].url;
}

static void list_notice_links(Finder *finder) {
    const SgUrlRecord *record = g_hash_table_lookup(finder->records, finder->url);
    const SgSite *site = finder->site;
    g_ptr_array_set_size(finder->notice_links, 0);
    for (SgLink *link = site->links->items; link < site->links->items + site->links->count; link++)
        if (&site->urls[link->source] == record && !(link->flags & SG_LINK_IN_TEMPLATE) &&
            g_hash_table_contains(finder->deadlines, landing_url(site, link)))
            g_ptr_array_add(finder->notice_links, link);
}

/* Whether the row links to a page or document that is reported in its place. */
static bool has_own_page(const Finder *finder, const SgMatch *row) {
    for (size_t i = 0; i < finder->notice_links->len; i++) {
        const SgLink *link = finder->notice_links->pdata[i];
        const char *deadline =
            g_hash_table_lookup(finder->deadlines, landing_url(finder->site, link));
        if (strstr(row->piece.text, finder->site->links->texts[link->anchor]) &&
            (!deadline || g_str_equal(deadline, sg_date_iso(row->deadline).text)))
            return true;
    }
    return false;
}

/* A row stays the same notice when its dates change, or it moves on to the next page of the list.
 */
static void add_if_notice_row(const SgMatch *match, void *data) {
    Finder *finder = data;
    if (!(match->piece.flags & SG_SEGMENT_IS_RECORD) || !match->deadline)
        return;
    g_autofree char *undated = sg_without_dates(match->piece.text);
    if (strlen(undated) == match->piece.length)
        return;
    if (!finder->has_notice_rows)
        list_notice_links(finder);
    finder->has_notice_rows = true;
    if (has_own_page(finder, match))
        return;
    int64_t key = sg_digest(undated, strlen(undated));
    SgNotice notice = {g_strdup(finder->url),
                       g_strdup(match->piece.text),
                       g_strdup(finder->linked_from),
                       match->piece.page,
                       match->deadline,
                       {key, key}};
    g_array_append_val(finder->notices, notice);
}

static void add_page_notice(const Finder *finder, const SgTable *results, size_t row) {
    const GString *content = finder->text->content;
    const char *title = text_at(results, "title", row);
    const char *snippet = text_at(results, "snippet", row);
    bool has_both = title && *title && snippet && !strstr(snippet, title);
    sg_deadlines_read(finder->deadline_reader, finder->url, finder->text);
    SgNotice notice = {
        .url = g_strdup(finder->url),
        .text = has_both ? g_strconcat(title, "\n", snippet, NULL)
                         : g_strdup(snippet ? snippet : title),
        .linked_from = g_strdup(finder->linked_from),
        .document_page = (uint32_t)MAX(sg_table_cells(results, "document_page")[row].integer, 0),
        .deadline = sg_deadline_of_page(finder->deadline_reader),
        .keys = {sg_digest(finder->url, strlen(finder->url)),
                 sg_digest(content->str, content->len)},
    };
    g_array_append_val(finder->notices, notice);
}

static void add_notices_of_result(Finder *finder, const SgTable *results, size_t row) {
    finder->url = text_at(results, "url", row);
    finder->linked_from = text_at(results, "linked_from", row);
    finder->has_notice_rows = false;
    sg_matcher_match(finder->matcher, finder->url, finder->text, add_if_notice_row, finder, NULL);
    if (!finder->has_notice_rows && g_hash_table_contains(finder->deadlines, finder->url))
        add_page_notice(finder, results, row);
}

static bool is_whole_page(const SgNotice *notice) {
    return notice->keys[0] != notice->keys[1];
}

/* A document is part of the notice that links to it, if that has a deadline and it has no other. */
static void remove_attachments(GArray *notices) {
    g_autoptr(GHashTable) deadlines = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < notices->len; i++) {
        const SgNotice *notice = &g_array_index(notices, SgNotice, i);
        if (is_whole_page(notice) && !notice->linked_from)
            g_hash_table_insert(deadlines, notice->url, GUINT_TO_POINTER(notice->deadline));
    }
    for (guint i = notices->len; i-- > 0;) {
        const SgNotice *notice = &g_array_index(notices, SgNotice, i);
        SgDate of_page = notice->linked_from
                             ? GPOINTER_TO_UINT(g_hash_table_lookup(deadlines, notice->linked_from))
                             : 0;
        if (of_page && (!notice->deadline || notice->deadline == of_page))
            g_array_remove_index(notices, i);
    }
}

static GHashTable *deadlines_of_notices(const SgTable *results) {
    GHashTable *deadlines = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t row = 0; row < results->row_count; row++) {
        const char *deadline = text_at(results, "deadline", row);
        if (deadline || g_strcmp0(text_at(results, "class", row), "data") == 0)
            g_hash_table_insert(deadlines, (char *)text_at(results, "url", row), (char *)deadline);
    }
    return deadlines;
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
    g_autoptr(GHashTable) deadlines = deadlines_of_notices(results);
    g_autoptr(SgResponseReader) reader = sg_response_reader_new();
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    g_autoptr(SgMatcher) matcher = sg_matcher_new(query->patterns, query->languages);
    g_autoptr(SgDeadlines) deadline_reader = sg_deadlines_new();
    g_autoptr(SgText) text = sg_text_new();
    g_autoptr(GPtrArray) links = g_ptr_array_new();
    Finder finder = {
        notices, site, records, deadlines, matcher, deadline_reader, text, .notice_links = links};
    for (size_t row = 0; row < results->row_count; row++) {
        const SgUrlRecord *record = g_hash_table_lookup(records, text_at(results, "url", row));
        SgHtmlSource source;
        if (!sg_response_read_source(reader, site, record, &source, error))
            return NULL;
        sg_text_read(text, parser, &source, sg_patterns_detail(query->patterns));
        add_notices_of_result(&finder, results, row);
    }
    remove_attachments(notices);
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
