#include "app/monitor/notify/event_text.h"

#include "app/monitor/events.h"
#include "viz/wording.h"

#include <string.h>

/* Of one event and of several. */
static const char *const wordings[SG_EVENT_KIND_COUNT][2] = {
    [SG_MATCH_NEW] = {"new match", "new matches"},
    [SG_MATCH_CHANGED] = {"changed match", "changed matches"},
    [SG_MATCH_GONE] = {"match gone", "matches gone"},
    [SG_PAGE_NEW] = {"new page", "new pages"},
    [SG_PAGE_CHANGED] = {"page change", "page changes"},
    [SG_PAGE_GONE] = {"page gone", "pages gone"},
    [SG_SITE_DOWN] = {"site down", "sites down"},
    [SG_SITE_UP] = {"site up again", "sites up again"},
    [SG_NOTICE_NEW] = {"new notice", "new notices"},
    [SG_DEADLINE_MOVED] = {"moved deadline", "moved deadlines"},
    [SG_DEADLINE_NEAR] = {"deadline near", "deadlines near"},
};

static const char *text_at(const SgTable *events, const char *column, size_t row) {
    return sg_table_cells(events, column)[row].text;
}

static SgEventKind kind_at(const SgTable *events, size_t row) {
    SgEventKind kind = 0;
    while (kind + 1 < SG_EVENT_KIND_COUNT &&
           !g_str_equal(text_at(events, "kind", row), sg_event_kind_names[kind]))
        kind++;
    return kind;
}

char *sg_events_summary(const SgTable *events) {
    bool is_one_site = true;
    unsigned counts[SG_EVENT_KIND_COUNT] = {0};
    for (size_t row = 0; row < events->row_count; row++) {
        is_one_site &= g_str_equal(text_at(events, "site", row), text_at(events, "site", 0));
        counts[kind_at(events, row)]++;
    }
    GString *summary = g_string_new(is_one_site ? text_at(events, "site", 0) : "Watched sites");
    const char *separator = ": ";
    for (size_t kind = 0; kind < SG_EVENT_KIND_COUNT; kind++) {
        if (counts[kind] == 0)
            continue;
        g_string_append_printf(summary, "%s%u %s", separator, counts[kind],
                               wordings[kind][counts[kind] > 1]);
        separator = ", ";
    }
    return g_string_free(summary, FALSE);
}

/* How much of the start of both texts to leave out, so that their first difference is shown. */
static size_t common_start_to_skip(const char *a, const char *b, size_t max_text) {
    if (!a || !b || MAX(strlen(a), strlen(b)) <= max_text)
        return 0;
    size_t same = 0;
    while (a[same] && a[same] == b[same])
        same++;
    if (same <= max_text / 2)
        return 0;
    const char *start = g_utf8_find_prev_char(a, a + same - max_text / 2);
    const char *space = memchr(start, ' ', max_text / 4);
    return (size_t)((space ? space + 1 : start) - a);
}

static void add_line(GString *lines, const char *label, const char *line) {
    if (line)
        g_string_append_printf(lines, "%s%s%s", lines->len > 0 ? "\n" : "", label, line);
}

static void add_passages(GString *lines, const char *label, const char *text, size_t skipped,
                         size_t max_text) {
    if (!text)
        return;
    g_autofree char *kept = sg_shortened(text + skipped, max_text);
    g_autofree char *marked = g_strconcat(skipped > 0 ? "…" : "", kept, NULL);
    add_line(lines, label, marked);
}

static char *describe_change(const SgTable *events, size_t row, size_t max_text) {
    const char *before = text_at(events, "old_text", row);
    const char *after = text_at(events, "text", row);
    size_t skipped = common_start_to_skip(before, after, max_text);
    GString *lines = g_string_new(NULL);
    add_passages(lines, "Was: ", before, skipped, max_text);
    add_passages(lines, before ? "Now: " : "", after, skipped, max_text);
    add_line(lines, "Deadline: ", text_at(events, "deadline", row));
    add_line(lines, "Earlier deadline: ", text_at(events, "old_deadline", row));
    return g_string_free(lines, FALSE);
}

static char *describe_place(const SgTable *events, size_t row) {
    int64_t document_page = sg_table_cells(events, "document_page")[row].integer;
    int64_t pages = sg_table_cells(events, "pages")[row].integer;
    GString *lines = g_string_new(NULL);
    if (document_page > 0)
        add_line(lines, "On page ", sg_whole((double)document_page).text);
    add_line(lines, "Linked from ", text_at(events, "linked_from", row));
    if (pages > 1)
        add_line(lines, "One of ", sg_counted((double)pages, "page").text);
    return g_string_free(lines, FALSE);
}

SgEventText sg_event_text(const SgTable *events, size_t row, size_t max_text) {
    const char *pattern = text_at(events, "pattern", row);
    const char *site = text_at(events, "site", row);
    const char *url = text_at(events, "url", row);
    bool names_pattern = pattern && !g_str_equal(pattern, site);
    return (SgEventText){
        .heading = g_strconcat(site, ", ", wordings[kind_at(events, row)][0],
                               names_pattern ? ": " : NULL, pattern, NULL),
        .text = describe_change(events, row, max_text),
        .link = g_strdup(url ? url : ""),
        .place = describe_place(events, row),
    };
}

void sg_event_text_clear(SgEventText *text) {
    g_free(text->heading);
    g_free(text->text);
    g_free(text->link);
    g_free(text->place);
}

char *sg_events_as_text(const SgTable *events, size_t max_text) {
    GString *all = g_string_new(NULL);
    for (size_t row = 0; row < events->row_count; row++) {
        g_auto(SgEventText) event = sg_event_text(events, row, max_text);
        g_string_append_printf(all, "%s%s", row > 0 ? "\n\n" : "", event.heading);
        const char *parts[] = {event.text, event.link, event.place};
        for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
            add_line(all, "", *parts[i] ? parts[i] : NULL);
    }
    return g_string_free(all, FALSE);
}

bool sg_is_web_link(const char *link) {
    return g_regex_match_simple("^https?://[!#-;=?-~]+\\z", link, G_REGEX_RAW, 0);
}
