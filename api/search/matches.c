#include "api/search/matches.h"

#include "api/search/excerpt.h"
#include "api/search/notice_columns.h"
#include "api/search/text_options.h"
#include "search/dates/deadlines.h"

SgMatches *sg_matches_new(SgSite *site, const SgPatterns *patterns, const char *language,
                          unsigned threads, GError **error) {
    g_autoptr(SgLanguages) languages = sg_languages_new(language);
    GArray *items = sg_require_text(site, error)
                        ? sg_match_site(site, patterns, languages, threads, error)
                        : NULL;
    if (!items)
        return NULL;
    g_autoptr(SgMatches) matches = g_new(SgMatches, 1);
    *matches = (SgMatches){site, patterns, items, .warnings = sg_languages_warnings(languages)};
    for (guint i = 0; i < items->len && !matches->referrers; i++)
        if (sg_url_is_document(&site->urls[g_array_index(items, SgSiteMatch, i).page]) &&
            !(matches->referrers = sg_document_referrers(site, error)))
            return NULL;
    return g_steal_pointer(&matches);
}

void sg_matches_free(SgMatches *matches) {
    if (!matches)
        return;
    g_array_unref(matches->items);
    g_strfreev(matches->warnings);
    g_free(matches->referrers);
    g_free(matches);
}

typedef bool MatchTest(const SgMatches *matches, const SgSiteMatch *item, const void *data);

static void drop_matches(SgMatches *matches, MatchTest *is_unwanted, const void *data) {
    /* Swaps the matches to drop to the end, where shrinking the array frees them. */
    SgSiteMatch *items = (SgSiteMatch *)matches->items->data;
    guint kept = 0;
    for (guint i = 0; i < matches->items->len; i++) {
        SgSiteMatch item = items[i];
        if (is_unwanted(matches, &item, data))
            continue;
        items[i] = items[kept];
        items[kept++] = item;
    }
    g_array_set_size(matches->items, kept);
}

static bool is_filtered(const SgMatches *matches, const SgSiteMatch *item, const void *filter) {
    return sg_url_filter_refusal(filter, matches->site->urls[item->page].url);
}

void sg_matches_filter(SgMatches *matches, const SgUrlFilter *filter) {
    if (filter)
        drop_matches(matches, is_filtered, filter);
}

static bool is_expired(const SgMatches *matches G_GNUC_UNUSED, const SgSiteMatch *item,
                       const void *today) {
    return sg_is_expired(item->match.deadline, *(const SgDate *)today);
}

void sg_matches_drop_expired(SgMatches *matches, SgDate today) {
    drop_matches(matches, is_expired, &today);
}

SgTable *sg_matches_table(const SgMatches *matches, bool marked) {
    SgTable *table = sg_table_new(matches->items->len);
    SgCell *pattern = sg_table_add(table, "pattern", SG_TEXT);
    SgCell *url = sg_table_add(table, "url", SG_TEXT);
    SgCell *text = sg_table_add(table, "text", SG_TEXT);
    SgCell *field = sg_table_add(table, "field", SG_TEXT);
    SgCell *page = sg_table_add(table, "page", SG_INTEGER);
    SgCell *deadline = sg_table_add(table, "deadline", SG_TEXT);
    SgCell *document_page = sg_table_add(table, "document_page", SG_INTEGER);
    SgCell *linked_from = sg_table_add(table, "linked_from", SG_TEXT);
    for (size_t row = 0; row < table->row_count; row++) {
        const SgSiteMatch *item = &g_array_index(matches->items, SgSiteMatch, row);
        const SgMatch *match = &item->match;
        g_autofree char *with_marks =
            marked ? sg_excerpt(match->piece.text, match->hits, match->hit_count, SIZE_MAX, true)
                   : NULL;
        pattern[row].text = sg_pattern_at(matches->patterns, match->pattern)->name;
        url[row].text = matches->site->urls[item->page].url;
        text[row].text = marked ? sg_table_keep(table, with_marks) : match->piece.text;
        field[row].text = sg_page_field_names[match->piece.field];
        page[row].integer = item->page;
        document_page[row] = sg_document_page_cell(match->piece.page);
        linked_from[row] = sg_linked_from_cell(matches->site, matches->referrers, item->page);
        if (match->deadline)
            deadline[row].text = sg_table_keep(table, sg_date_iso(match->deadline).text);
    }
    return table;
}

SgTable *sg_matches_summary(const SgMatches *matches) {
    SgTable *table = sg_table_new(0);
    sg_table_add(table, "pattern", SG_TEXT);
    sg_table_add(table, "pages", SG_INTEGER);
    sg_table_add(table, "segments", SG_INTEGER);
    const SgSiteMatch *items = (const SgSiteMatch *)matches->items->data;
    size_t next = 0;
    for (uint32_t pattern = 0; pattern < matches->patterns->items->len; pattern++) {
        size_t first = next;
        int64_t pages = 0;
        for (; next < matches->items->len && items[next].match.pattern == pattern; next++)
            pages += next == first || items[next].page != items[next - 1].page;
        sg_table_append(table, (SgCell[]){{.text = sg_pattern_at(matches->patterns, pattern)->name},
                                          {.integer = pages},
                                          {.integer = (int64_t)(next - first)}});
    }
    return table;
}
