#include "app/monitor/page_snapshot.h"

#include "graph/documents.h"
#include "graph/responses.h"
#include "page/documents/status.h"

#include <string.h>

/* How long a page that nothing links to is still requested. Without a limit, a news site's old
 * articles would pile up. */
enum { MAX_UNLINKED_SECONDS = 30 * 24 * 3600 };

static SgSnapshotPage *add_page(SgPageSnapshot *snapshot, const char *url, uint32_t number) {
    SgSnapshotPage *page = g_new(SgSnapshotPage, 1);
    *page = (SgSnapshotPage){.url = g_strdup(url), .number = number};
    g_ptr_array_add(snapshot->pages, page);
    return page;
}

static void page_free(void *data) {
    SgSnapshotPage *page = data;
    g_free(page->url);
    g_free(page->linked_from);
    g_clear_pointer(&page->segments, g_array_unref);
    g_clear_pointer(&page->text, g_bytes_unref);
    g_clear_pointer(&page->found, g_array_unref);
    g_strfreev(page->failed_patterns);
    g_free(page);
}

static uint32_t max_depth_in(const char *scope) {
    g_auto(SgSettings) settings = sg_settings_parse(scope);
    char **depth = settings.values[SG_SETTING_MAX_DEPTH];
    return depth ? (uint32_t)g_ascii_strtoull(*depth, NULL, 10) : SG_UNLIMITED;
}

static void load_site(SgPageSnapshot *snapshot, const SgWatchedSite *site) {
    sqlite3_stmt *rows = sg_history_query(
        snapshot->history,
        "SELECT round, reader, settings, addresses FROM sites WHERE name = ? AND round > 0", "t",
        site->name);
    while (sg_history_next(snapshot->history, rows)) {
        int64_t addresses = sqlite3_column_int64(rows, 3);
        snapshot->round += sqlite3_column_int64(rows, 0);
        snapshot->is_upgrade = sqlite3_column_int64(rows, 1) < SG_READER_VERSION;
        snapshot->is_narrowed = site->crawl.max_depth < max_depth_in(sg_row_text(rows, 2)) ||
                                (addresses && addresses != sg_addresses_digest(site));
    }
}

SgPageSnapshot *sg_snapshot_new(SgHistory *history, const SgWatchedSite *site,
                                const SgTextRules *rules, int64_t time) {
    SgPageSnapshot *snapshot = g_new(SgPageSnapshot, 1);
    *snapshot = (SgPageSnapshot){history,
                                 site->name,
                                 rules,
                                 time,
                                 1,
                                 g_ptr_array_new_with_free_func(page_free),
                                 .events = sg_event_batch_new(rules)};
    load_site(snapshot, site);
    sqlite3_stmt *rows = sg_history_query(
        history,
        "SELECT url, id, source, edition, round, unlinked_since, reader, linked_from FROM pages"
        " WHERE site = ?",
        "t", site->name);
    while (sg_history_next(history, rows)) {
        SgSnapshotPage *page = add_page(snapshot, sg_row_text(rows, 0), SG_NONE);
        page->id = sqlite3_column_int64(rows, 1);
        page->source_digest = sqlite3_column_int64(rows, 2);
        page->rules_digest = sqlite3_column_int64(rows, 3);
        page->round = sqlite3_column_int64(rows, 4);
        page->unlinked_since = sqlite3_column_int64(rows, 5);
        page->reader = sqlite3_column_int64(rows, 6);
        page->linked_from = g_strdup((const char *)sqlite3_column_text(rows, 7));
    }
    return snapshot;
}

void sg_snapshot_free(SgPageSnapshot *snapshot) {
    if (!snapshot)
        return;
    g_ptr_array_unref(snapshot->pages);
    sg_event_batch_free(snapshot->events);
    g_free(snapshot);
}

char **sg_snapshot_urls(const SgPageSnapshot *snapshot) {
    char **urls = g_new0(char *, snapshot->pages->len + 1);
    for (size_t i = 0, count = 0; i < snapshot->pages->len; i++) {
        const SgSnapshotPage *page = snapshot->pages->pdata[i];
        if (page->source_digest && !snapshot->is_narrowed &&
            (!page->unlinked_since || snapshot->time - page->unlinked_since < MAX_UNLINKED_SECONDS))
            urls[count++] = g_strdup(page->url);
    }
    return urls;
}

static bool has_text(const SgUrlRecord *record) {
    return record->kind == SG_URL_PAGE || sg_url_is_document(record);
}

static bool is_unread_document(const SgUrlRecord *record) {
    return record->kind == SG_URL_FILE && !has_text(record) &&
           sg_document_status_of_reason(record->reason);
}

bool sg_is_watched_url(const SgUrlRecord *record) {
    return has_text(record) || is_unread_document(record);
}

/* A temporary redirect often leads to a login or a notice of maintenance. */
static bool says_gone(const SgSite *site, uint32_t url) {
    const SgUrlRecord *record = &site->urls[url];
    uint32_t end = sg_url_landing(site->urls, url);
    if (end != SG_NONE && sg_url_is_soft_404(&site->urls[end]))
        return true;
    if (record->kind == SG_URL_REDIRECT)
        return record->status == 301 || record->status == 308;
    return record->kind == SG_URL_FILE || record->status == 404 || record->status == 410;
}

static SgPageState state_of_absent(const SgPageSnapshot *snapshot, const SgSnapshotPage *page,
                                   const SgSite *site, bool has_new_scope) {
    const SgUrlRecord *record = page->number == SG_NONE ? NULL : &site->urls[page->number];
    if (snapshot->is_narrowed && page->source_digest && (!record || record->kind == SG_URL_SKIPPED))
        return SG_STATE_DROPPED;
    if (record && (record->flags & SG_URL_UNREACHED || is_unread_document(record)))
        return SG_STATE_UNKNOWN;
    /* These may not have changed: earlier settings may have counted them as pages. */
    if (record && (record->kind == SG_URL_COPY || record->kind == SG_URL_TOOL ||
                   (has_new_scope && (sg_url_is_soft_404(record) || record->kind == SG_URL_FILE))))
        return SG_STATE_DROPPED;
    if (record && says_gone(site, page->number))
        return page->source_digest ? SG_STATE_GONE : SG_STATE_DROPPED;
    bool is_outside = !record || record->kind == SG_URL_SKIPPED || record->kind == SG_URL_EXTERNAL;
    return is_outside && has_new_scope ? SG_STATE_DROPPED : SG_STATE_UNKNOWN;
}

/* Compares digests of the source, and does not rely on a 304, since the previous store may be older
 * or newer than the history. */
static bool compare_source(const SgPageSnapshot *snapshot, SgSnapshotPage *page, const SgSite *site,
                           GString *stored, GError **error) {
    const SgUrlRecord *record = &site->urls[page->number];
    if (!sg_response_read_stored(site, record, g_string_truncate(stored, 0), error))
        return false;
    page->new_source_digest =
        sg_digest(stored->str + record->headers_length, record->source_length);
    bool has_same_source = page->new_source_digest == page->source_digest;
    bool has_old_reader = page->source_digest && page->reader < SG_READER_VERSION;
    page->is_upgraded = has_old_reader && (has_same_source || record->rendering != SG_NOT_RENDERED);
    bool is_same =
        has_same_source && !has_old_reader && page->rules_digest == snapshot->rules->digest;
    page->state = is_same ? SG_STATE_UNCHANGED : SG_STATE_CHANGED;
    return true;
}

/* The page of each URL of the crawl, or NULL, in a new array. */
static SgSnapshotPage **pages_by_number(SgPageSnapshot *snapshot, const SgSite *site) {
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < snapshot->pages->len; i++) {
        SgSnapshotPage *page = snapshot->pages->pdata[i];
        g_hash_table_insert(known, page->url, page);
    }
    SgSnapshotPage **pages = g_new(SgSnapshotPage *, site->url_count);
    for (uint32_t url = 0; url < site->url_count; url++) {
        pages[url] = g_hash_table_lookup(known, site->urls[url].url);
        if (pages[url])
            pages[url]->number = url;
        else if (sg_is_watched_url(&site->urls[url]))
            pages[url] = add_page(snapshot, site->urls[url].url, url);
    }
    return pages;
}

/* Returns whether the page was not marked before. A URL that was not reached gets a row, so that it
 * does not count as new when a later crawl reaches it. */
static bool mark_preexisting(SgPageSnapshot *snapshot, const SgSite *site, SgSnapshotPage **pages,
                             uint32_t url) {
    if (!pages[url] && site->urls[url].flags & SG_URL_UNREACHED)
        pages[url] = add_page(snapshot, site->urls[url].url, url);
    if (!pages[url] || pages[url]->source_digest || pages[url]->is_preexisting)
        return false;
    pages[url]->is_preexisting = true;
    return true;
}

/* Pages that an earlier crawl could not reach, and the unseen pages that they link to, are not new
 * on the site. */
static void mark_late_discoveries(SgPageSnapshot *snapshot, const SgSite *site,
                                  SgSnapshotPage **pages) {
    bool has_spread = false;
    for (uint32_t url = 0; url < site->url_count; url++)
        has_spread |= has_text(&site->urls[url]) && pages[url]->id &&
                      mark_preexisting(snapshot, site, pages, url);
    while (has_spread) {
        has_spread = false;
        for (size_t i = 0; i < site->links->count; i++) {
            const SgLink *link = &site->links->items[i];
            if (!pages[link->source] || !pages[link->source]->is_preexisting)
                continue;
            uint32_t target = sg_url_landing(site->urls, link->target);
            has_spread |= target != SG_NONE && mark_preexisting(snapshot, site, pages, target);
        }
    }
}

static int compare_urls(const void *a, const void *b) {
    return strcmp((*(SgSnapshotPage *const *)a)->url, (*(SgSnapshotPage *const *)b)->url);
}

static bool has_rendered_pages(const SgSite *site) {
    for (uint32_t page = 0; page < sg_site_page_count(site); page++)
        if (site->urls[page].rendering != SG_NOT_RENDERED)
            return true;
    return false;
}

char *sg_snapshot_scope(const SgSite *site) {
    return g_strconcat(site->info.settings, site->info.is_classified ? "classified\n" : "",
                       has_rendered_pages(site) ? "rendered\n" : "", NULL);
}

/* The first version read no documents, followed no feeds and rendered nothing. What only these ways
 * bring to light is not new on the site, unless it is a document that the last crawl did not meet.
 */
static void mark_first_readings(SgSnapshotPage **pages, const SgSite *site, const SgSite *previous,
                                const SgDocumentReferrers *referrers) {
    g_autoptr(GHashTable) met = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t url = 0; previous && url < previous->url_count; url++)
        g_hash_table_add(met, (char *)previous->urls[url].url);
    for (uint32_t url = 0; url < site->url_count; url++) {
        const SgUrlRecord *record = &site->urls[url];
        SgSnapshotPage *page = pages[url];
        if (!page || page->source_digest || page->state != SG_STATE_CHANGED)
            continue;
        uint32_t referrer = referrers[url].best;
        bool is_named = record->flags & (SG_URL_START | SG_URL_IN_SITEMAP | SG_URL_LISTED);
        if (sg_url_is_document(record))
            page->is_upgraded = !previous || g_hash_table_contains(met, record->url) ||
                                (referrer == SG_NONE ? !is_named : pages[referrer]->is_upgraded);
        else
            page->is_upgraded = record->rendering != SG_NOT_RENDERED ||
                                (url >= site->graph->node_count && !is_named);
    }
}

static void note_links(const SgPageSnapshot *snapshot, SgSnapshotPage *page, const SgSite *site,
                       uint32_t referrer) {
    const char *linked_from = referrer == SG_NONE ? NULL : site->urls[referrer].url;
    bool is_linked = linked_from || page->number < site->graph->node_count ||
                     site->urls[page->number].flags & SG_URL_IN_SITEMAP;
    page->has_new_links =
        is_linked == (page->unlinked_since != 0) || g_strcmp0(linked_from, page->linked_from) != 0;
    if (is_linked || !page->unlinked_since)
        page->unlinked_since = is_linked ? 0 : snapshot->time;
    g_free(page->linked_from);
    page->linked_from = g_strdup(linked_from);
}

bool sg_snapshot_compare(SgPageSnapshot *snapshot, SgSite *site, const SgSite *previous,
                         GError **error) {
    g_autofree SgDocumentReferrers *referrers = sg_document_referrers(site, error);
    if (!referrers)
        return false;
    g_autofree char *scope = sg_snapshot_scope(site);
    bool has_new_scope =
        !sg_history_run(snapshot->history, "SELECT 1 FROM sites WHERE name = ? AND settings = ?",
                        "tt", snapshot->name, scope);
    g_autofree SgSnapshotPage **pages = pages_by_number(snapshot, site);
    for (uint32_t url = 0; has_new_scope && url < site->url_count; url++)
        mark_preexisting(snapshot, site, pages, url);
    if (!has_new_scope)
        mark_late_discoveries(snapshot, site, pages);

    g_ptr_array_sort(snapshot->pages, compare_urls);
    g_autoptr(GString) stored = g_string_new(NULL);
    for (size_t i = 0; i < snapshot->pages->len; i++) {
        SgSnapshotPage *page = snapshot->pages->pdata[i];
        const SgUrlRecord *record = page->number == SG_NONE ? NULL : &site->urls[page->number];
        if (record && sg_is_watched_url(record))
            note_links(snapshot, page, site, referrers[page->number].best);
        page->why_unread = record && is_unread_document(record) ? record->reason : NULL;
        if (!record || !has_text(record))
            page->state = state_of_absent(snapshot, page, site, has_new_scope);
        else if (record->rendering == SG_RENDERING_FAILED)
            page->state = SG_STATE_UNKNOWN;
        else if (!compare_source(snapshot, page, site, stored, error))
            return false;
    }
    if (snapshot->is_upgrade)
        mark_first_readings(pages, site, previous, referrers);
    return true;
}

bool sg_snapshot_compare_for_upgrade(SgPageSnapshot *snapshot, SgSite *site, GError **error) {
    g_autofree SgSnapshotPage **pages = pages_by_number(snapshot, site);
    g_autoptr(GString) stored = g_string_new(NULL);
    for (uint32_t url = 0; url < sg_site_page_count(site); url++) {
        SgSnapshotPage *page = pages[url];
        if (page->source_digest && !compare_source(snapshot, page, site, stored, error))
            return false;
        if (page->new_source_digest != page->source_digest || !page->is_upgraded)
            page->state = SG_STATE_UNKNOWN;
    }
    g_ptr_array_sort(snapshot->pages, compare_urls);
    return true;
}

void sg_snapshot_save(SgPageSnapshot *snapshot) {
    SgHistory *history = snapshot->history;
    for (size_t i = 0; i < snapshot->pages->len; i++) {
        SgSnapshotPage *page = snapshot->pages->pdata[i];
        if (!page->id &&
            (page->is_preexisting || page->why_unread || page->state == SG_STATE_CHANGED)) {
            sg_history_run(history, "INSERT INTO pages VALUES (NULL, ?, ?, 0, 0, 0, 0, 0, NULL)",
                           "tt", snapshot->name, page->url);
            page->id = sg_history_run(history, "SELECT last_insert_rowid()", "");
        }
        if (page->state == SG_STATE_CHANGED) {
            sg_history_run(
                history,
                "UPDATE pages SET source = ?, edition = ?, round = ?, reader = ? WHERE id = ?",
                "iiiii", page->new_source_digest, snapshot->rules->digest, snapshot->round,
                (int64_t)SG_READER_VERSION, page->id);
            sg_history_run(history, "REPLACE INTO texts VALUES (?, ?)", "ib", page->id, page->text);
        }
        if (page->has_new_links)
            sg_history_run(history,
                           "UPDATE pages SET unlinked_since = ?, linked_from = ? WHERE id = ?",
                           "iti", page->unlinked_since, page->linked_from, page->id);
    }
}

void sg_snapshot_remove_absent(SgPageSnapshot *snapshot) {
    for (size_t i = 0; i < snapshot->pages->len; i++) {
        const SgSnapshotPage *page = snapshot->pages->pdata[i];
        if (page->state == SG_STATE_GONE || page->state == SG_STATE_DROPPED)
            sg_history_run(snapshot->history, "DELETE FROM pages WHERE id = ?", "i", page->id);
    }
}

void sg_snapshot_record_event(const SgPageSnapshot *snapshot, const GPtrArray *pages,
                              SgEvent event) {
    g_autofree const char **urls = g_new(const char *, pages->len);
    for (size_t i = 0; i < pages->len; i++)
        urls[i] = ((const SgSnapshotPage *)pages->pdata[i])->url;
    event.linked_from = ((const SgSnapshotPage *)pages->pdata[0])->linked_from;
    event.urls = urls;
    event.url_count = pages->len;
    sg_event_batch_add(snapshot->events, &event);
}
