#include "app/monitor/notification.h"

#include "app/monitor/events.h"
#include "export/table_printer.h"

#include <jansson.h>
#include <stdlib.h>

/* Of one event and of several, by kind. */
static const char *const wordings[SG_EVENT_KIND_COUNT][2] = {
    {"new match", "new matches"},    {"changed match", "changed matches"},
    {"match gone", "matches gone"},  {"new page", "new pages"},
    {"page change", "page changes"}, {"page gone", "pages gone"},
    {"site down", "sites down"},     {"site up again", "sites up again"},
};

static const char *text_at(const SgTable *events, const char *column, size_t row) {
    return sg_table_cells(events, column)[row].text;
}

char *sg_notification_summary(const SgTable *events) {
    bool is_one_site = true;
    for (size_t row = 1; row < events->row_count; row++)
        is_one_site &= g_str_equal(text_at(events, "site", row), text_at(events, "site", 0));
    GString *summary = g_string_new(is_one_site ? text_at(events, "site", 0) : "Watched sites");
    const char *separator = ": ";
    for (size_t kind = 0; kind < SG_EVENT_KIND_COUNT; kind++) {
        unsigned count = 0;
        for (size_t row = 0; row < events->row_count; row++)
            count += g_str_equal(text_at(events, "kind", row), sg_event_kind_names[kind]);
        if (count == 0)
            continue;
        g_string_append_printf(summary, "%s%u %s", separator, count, wordings[kind][count > 1]);
        separator = ", ";
    }
    return g_string_free(summary, FALSE);
}

static bool is_change(const char *kind) {
    return g_str_equal(kind, sg_event_kind_names[SG_MATCH_CHANGED]) ||
           g_str_equal(kind, sg_event_kind_names[SG_PAGE_CHANGED]);
}

static void add_lines(GString *email_body, const char *label, const char *text) {
    g_auto(GStrv) lines = g_strsplit_set(text ? text : "", "\r\n", -1);
    for (char **line = lines; *line; line++)
        g_string_append_printf(email_body, "  %s%s\r\n", label, *line);
}

char *sg_notification_email_body(const SgTable *events) {
    GString *email_body = g_string_new(NULL);
    for (size_t row = 0; row < events->row_count; row++) {
        const char *pattern = text_at(events, "pattern", row);
        const char *kind = text_at(events, "kind", row);
        int64_t pages = sg_table_cells(events, "pages")[row].integer;
        g_string_append_printf(email_body, "%s, %s, %s%s%s\r\n  %s", text_at(events, "time", row),
                               text_at(events, "site", row), kind, pattern ? ": " : "",
                               pattern ? pattern : "", text_at(events, "url", row));
        if (pages > 1)
            g_string_append_printf(email_body, " (one of %" G_GINT64_FORMAT " pages)", pages);
        g_string_append(email_body, "\r\n");
        add_lines(email_body, "Was: ", text_at(events, "old_text", row));
        add_lines(email_body, is_change(kind) ? "Now: " : "", text_at(events, "text", row));
        g_string_append(email_body, "\r\n");
    }
    return g_string_free(email_body, FALSE);
}

char *sg_notification_json(const SgTable *events) {
    g_autofree char *rows = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&rows, &length);
    g_assert(stream);
    sg_table_print(events, &(SgPrintOptions){.format = SG_FORMAT_JSON}, stream);
    (void)fclose(stream);
    g_autofree char *summary = sg_notification_summary(events);
    json_auto_t *message =
        json_pack("{ss so}", "text", summary, "events", json_loadb(rows, length, 0, NULL));
    g_autofree char *json = json_dumps(message, 0);
    return g_strconcat(json, "\n", NULL);
}
