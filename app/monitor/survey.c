#include "app/monitor/survey.h"

#include "graph/responses.h"

#include <string.h>

/* A portal's old articles would otherwise be asked for until the end of time. */
enum { UNLINKED_SECONDS = 30 * 24 * 3600 };

static SgSurveyedPage *add_page(SgSurvey *survey, const char *url, uint32_t number) {
    SgSurveyedPage *page = g_new(SgSurveyedPage, 1);
    *page = (SgSurveyedPage){.url = g_strdup(url), .number = number};
    g_ptr_array_add(survey->pages, page);
    return page;
}

static void page_free(void *data) {
    SgSurveyedPage *page = data;
    g_free(page->url);
    g_clear_pointer(&page->text, g_bytes_unref);
    g_clear_pointer(&page->found, g_array_unref);
    g_free(page);
}

SgSurvey *sg_survey_new(SgHistory *history, const char *name, const SgRules *rules, int64_t time) {
    int64_t last = sg_history_run(history, "SELECT round FROM sites WHERE name = ?", "t", name);
    SgSurvey *survey = g_new(SgSurvey, 1);
    *survey =
        (SgSurvey){history, name, rules, time, last + 1, g_ptr_array_new_with_free_func(page_free)};
    sqlite3_stmt *rows = sg_history_query(
        history, "SELECT url, id, source, edition, round, unlinked_since FROM pages WHERE site = ?",
        "t", name);
    while (sg_history_next(history, rows)) {
        SgSurveyedPage *page = add_page(survey, sg_row_text(rows, 0), SG_NONE);
        page->id = sqlite3_column_int64(rows, 1);
        page->source = sqlite3_column_int64(rows, 2);
        page->edition = sqlite3_column_int64(rows, 3);
        page->round = sqlite3_column_int64(rows, 4);
        page->unlinked_since = sqlite3_column_int64(rows, 5);
    }
    return survey;
}

void sg_survey_free(SgSurvey *survey) {
    if (!survey)
        return;
    g_ptr_array_unref(survey->pages);
    g_free(survey);
}

char **sg_survey_urls(const SgSurvey *survey) {
    char **urls = g_new0(char *, survey->pages->len + 1);
    for (size_t i = 0, count = 0; i < survey->pages->len; i++) {
        const SgSurveyedPage *page = survey->pages->pdata[i];
        if (page->source &&
            (!page->unlinked_since || survey->time - page->unlinked_since < UNLINKED_SECONDS))
            urls[count++] = g_strdup(page->url);
    }
    return urls;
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

static SgSurveyFate fate_of_absent(const SgSurveyedPage *page, const SgSite *site,
                                   bool is_rescoped) {
    const SgUrlRecord *record = page->number == SG_NONE ? NULL : &site->urls[page->number];
    if (record && record->flags & SG_URL_UNREACHED)
        return SG_FATE_UNKNOWN;
    /* These may have been such all along, and only passed for pages under other rules. */
    if (record && (record->kind == SG_URL_COPY || record->kind == SG_URL_TOOL ||
                   (is_rescoped && sg_url_is_soft_404(record))))
        return SG_FATE_DROPPED;
    if (record && says_gone(site, page->number))
        return page->source ? SG_FATE_GONE : SG_FATE_DROPPED;
    bool is_outside = !record || record->kind == SG_URL_SKIPPED || record->kind == SG_URL_EXTERNAL;
    return is_outside && is_rescoped ? SG_FATE_DROPPED : SG_FATE_UNKNOWN;
}

/* By the source itself, since the previous store may be older or newer than the history. */
static bool judge_present(const SgSurvey *survey, SgSurveyedPage *page, const SgSite *site,
                          GString *stored, GError **error) {
    const SgUrlRecord *record = &site->urls[page->number];
    if (!sg_response_read_stored(site, record, g_string_truncate(stored, 0), error))
        return false;
    page->new_source = sg_digest(stored->str + record->headers_length, record->source_length);
    bool is_same = page->new_source == page->source && page->edition == survey->rules->edition;
    page->fate = is_same ? SG_FATE_SAME : SG_FATE_READ;
    return true;
}

/* The page of each URL of the crawl, or NULL, in a new array. */
static SgSurveyedPage **pages_by_number(SgSurvey *survey, const SgSite *site) {
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < survey->pages->len; i++) {
        SgSurveyedPage *page = survey->pages->pdata[i];
        g_hash_table_insert(known, page->url, page);
    }
    SgSurveyedPage **pages = g_new(SgSurveyedPage *, site->url_count);
    for (uint32_t url = 0; url < site->url_count; url++) {
        pages[url] = g_hash_table_lookup(known, site->urls[url].url);
        if (pages[url])
            pages[url]->number = url;
        else if (url < sg_site_page_count(site))
            pages[url] = add_page(survey, site->urls[url].url, url);
    }
    return pages;
}

/* Returns whether that is news. A URL that was not reached is remembered for the day that it is. */
static bool mark_old(SgSurvey *survey, const SgSite *site, SgSurveyedPage **pages, uint32_t url) {
    if (!pages[url] && site->urls[url].flags & SG_URL_UNREACHED)
        pages[url] = add_page(survey, site->urls[url].url, url);
    if (!pages[url] || pages[url]->source || pages[url]->is_old)
        return false;
    pages[url]->is_old = true;
    return true;
}

/* What the first crawl could not reach, and what lies behind it, was there all along. */
static void mark_belated(SgSurvey *survey, const SgSite *site, SgSurveyedPage **pages) {
    bool has_spread = false;
    for (uint32_t url = 0; url < sg_site_page_count(site); url++)
        has_spread |= pages[url]->id && mark_old(survey, site, pages, url);
    while (has_spread) {
        has_spread = false;
        for (size_t i = 0; i < site->links->count; i++) {
            const SgLink *link = &site->links->items[i];
            if (!pages[link->source] || !pages[link->source]->is_old)
                continue;
            uint32_t target = sg_url_landing(site->urls, link->target);
            has_spread |= target != SG_NONE && mark_old(survey, site, pages, target);
        }
    }
}

static int compare_urls(const void *a, const void *b) {
    return strcmp((*(SgSurveyedPage *const *)a)->url, (*(SgSurveyedPage *const *)b)->url);
}

char *sg_survey_scope(const SgSite *site) {
    return g_strconcat(site->info.settings, site->info.is_classified ? "classified\n" : "", NULL);
}

bool sg_survey_judge(SgSurvey *survey, SgSite *site, GError **error) {
    g_autofree char *scope = sg_survey_scope(site);
    bool is_rescoped =
        !sg_history_run(survey->history, "SELECT 1 FROM sites WHERE name = ? AND settings = ?",
                        "tt", survey->name, scope);
    g_autofree SgSurveyedPage **pages = pages_by_number(survey, site);
    for (uint32_t url = 0; is_rescoped && url < site->url_count; url++)
        mark_old(survey, site, pages, url);
    if (!is_rescoped)
        mark_belated(survey, site, pages);

    g_ptr_array_sort(survey->pages, compare_urls);
    g_autoptr(GString) stored = g_string_new(NULL);
    for (size_t i = 0; i < survey->pages->len; i++) {
        SgSurveyedPage *page = survey->pages->pdata[i];
        if (page->number >= sg_site_page_count(site))
            page->fate = fate_of_absent(page, site, is_rescoped);
        else if (!judge_present(survey, page, site, stored, error))
            return false;
    }
    return true;
}

static void save_linkage(const SgSurvey *survey, const SgSurveyedPage *page, const SgSite *site) {
    bool is_linked = page->number < site->graph->node_count ||
                     site->urls[page->number].flags & SG_URL_IN_SITEMAP;
    if (is_linked == (page->unlinked_since != 0))
        sg_history_run(survey->history, "UPDATE pages SET unlinked_since = ? WHERE id = ?", "ii",
                       is_linked ? 0 : survey->time, page->id);
}

void sg_survey_save(SgSurvey *survey, const SgSite *site) {
    SgHistory *history = survey->history;
    for (size_t i = 0; i < survey->pages->len; i++) {
        SgSurveyedPage *page = survey->pages->pdata[i];
        if (!page->id && (page->is_old || page->fate == SG_FATE_READ)) {
            sg_history_run(history, "INSERT INTO pages VALUES (NULL, ?, ?, 0, 0, 0, 0)", "tt",
                           survey->name, page->url);
            page->id = sg_history_run(history, "SELECT last_insert_rowid()", "");
        }
        if (page->fate == SG_FATE_READ) {
            sg_history_run(
                history, "UPDATE pages SET source = ?, edition = ?, round = ? WHERE id = ?", "iiii",
                page->new_source, survey->rules->edition, survey->round, page->id);
            sg_history_run(history, "REPLACE INTO texts VALUES (?, ?)", "ib", page->id, page->text);
        }
        if (page->fate == SG_FATE_READ || page->fate == SG_FATE_SAME)
            save_linkage(survey, page, site);
    }
}

void sg_survey_remove_lost(SgSurvey *survey) {
    for (size_t i = 0; i < survey->pages->len; i++) {
        const SgSurveyedPage *page = survey->pages->pdata[i];
        if (page->fate == SG_FATE_GONE || page->fate == SG_FATE_DROPPED)
            sg_history_run(survey->history, "DELETE FROM pages WHERE id = ?", "i", page->id);
    }
}

void sg_survey_report(const SgSurvey *survey, const GPtrArray *pages, SgEvent event) {
    g_autofree const char **urls = g_new(const char *, pages->len);
    for (size_t i = 0; i < pages->len; i++)
        urls[i] = ((const SgSurveyedPage *)pages->pdata[i])->url;
    event.urls = urls;
    event.url_count = pages->len;
    sg_event_record(survey->history, survey->name, survey->time, &event);
}
