#include "app/monitor/notify/bodies.h"

#include "app/monitor/events.h"
#include "app/monitor/notify/event_text.h"
#include "export/table_printer.h"

#include <jansson.h>
#include <stdlib.h>

/* In bytes. Twice this, even escaped, leaves room for the link in the smallest message. */
enum { MAX_CHAT_TEXT = 700 };

/* Takes ownership of `message`. */
static char *dump_line(json_t *message) {
    g_autofree char *json = json_dumps(message, 0);
    json_decref(message);
    return g_strconcat(json, "\n", NULL);
}

char *sg_json_body(const SgTable *events) {
    g_autofree char *rows = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&rows, &length);
    g_assert(stream);
    sg_table_print(events, &(SgPrintOptions){.format = SG_FORMAT_JSON}, stream);
    (void)fclose(stream);
    g_autofree char *summary = sg_events_summary(events);
    return dump_line(
        json_pack("{ss so}", "text", summary, "events", json_loadb(rows, length, 0, NULL)));
}

char *sg_mail_body(const SgTable *events) {
    g_autofree char *text = sg_events_as_text(events, SIZE_MAX);
    GString *body = g_string_append_c(g_string_new(text), '\n');
    g_string_replace(body, "\n", "\r\n", 0);
    return g_string_free(body, FALSE);
}

/* Mentions and disguised links are written in angle brackets, which need escaping even with Slack's
 * markup turned off. It makes a link of a bare address. */
char *sg_slack_body(const SgTable *events) {
    g_autofree char *summary = sg_events_summary(events);
    g_autofree char *details = sg_events_as_text(events, MAX_CHAT_TEXT);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s\n\n%s", summary, details);
    g_string_replace(text, "&", "&amp;", 0);
    g_string_replace(text, "<", "&lt;", 0);
    g_string_replace(text, ">", "&gt;", 0);
    return dump_line(json_pack("{ss sb sb sb sb}", "text", text->str, "mrkdwn", false, "link_names",
                               false, "unfurl_links", false, "unfurl_media", false));
}

static char *escape_markdown(const char *text) {
    GString *escaped = g_string_new(NULL);
    for (; *text; text++) {
        if (g_ascii_ispunct(*text))
            g_string_append_c(escaped, '\\');
        g_string_append_c(escaped, *text);
    }
    return g_string_free(escaped, FALSE);
}

/* The link is in the description, since Discord shows embeds with the same `url` as one. A footer
 * and an author's name are plain text. */
static json_t *discord_embed(const SgEventText *event) {
    enum { MAX_NAME = 250 };
    g_autofree char *name = sg_shortened(event->heading, MAX_NAME);
    g_autofree char *text = escape_markdown(event->text);
    g_autofree char *link = sg_is_web_link(event->link) ? g_strdup_printf("<%s>", event->link)
                                                        : escape_markdown(event->link);
    g_autofree char *description = g_strstrip(g_strconcat(text, "\n", link, NULL));
    json_t *footer = *event->place ? json_pack("{ss}", "text", event->place) : NULL;
    return json_pack("{s{ss} ss so*}", "author", "name", name, "description", description, "footer",
                     footer);
}

char *sg_discord_body(const SgTable *events) {
    json_t *embeds = json_array();
    for (size_t row = 0; row < events->row_count; row++) {
        g_auto(SgEventText) event = sg_event_text(events, row, MAX_CHAT_TEXT);
        json_array_append_new(embeds, discord_embed(&event));
    }
    g_autofree char *summary = sg_events_summary(events);
    g_autofree char *content = escape_markdown(summary);
    return dump_line(json_pack("{ss so s{s[]}}", "content", content, "embeds", embeds,
                               "allowed_mentions", "parse"));
}

/* Unlike a TextBlock, a TextRun is not read as Markdown. It does expand {{DATE(...)}}. */
static void add_card_lines(json_t *card, const char *text, bool is_heading) {
    g_autoptr(GString) inert = g_string_new(text);
    g_string_replace(inert, "{{", "{ {", 0);
    g_auto(GStrv) lines = g_strsplit(inert->str, "\n", -1);
    for (char **line = lines; *line; line++)
        json_array_append_new(card, json_pack("{ss ss s[{ss ss ss}]}", "type", "RichTextBlock",
                                              "spacing", is_heading ? "Large" : "None", "inlines",
                                              "type", "TextRun", "text", *line, "weight",
                                              is_heading ? "Bolder" : "Default"));
}

static void add_card_link(json_t *card, const char *link) {
    if (sg_is_web_link(link))
        json_array_append_new(card,
                              json_pack("{ss s[{ss ss ss}]}", "type", "ActionSet", "actions",
                                        "type", "Action.OpenUrl", "title", "Open", "url", link));
    else
        add_card_lines(card, link, false);
}

char *sg_teams_body(const SgTable *events) {
    json_t *card = json_array();
    g_autofree char *summary = sg_events_summary(events);
    add_card_lines(card, summary, true);
    for (size_t row = 0; row < events->row_count; row++) {
        g_auto(SgEventText) event = sg_event_text(events, row, MAX_CHAT_TEXT);
        add_card_lines(card, event.heading, true);
        add_card_lines(card, event.text, false);
        add_card_lines(card, event.place, false);
        add_card_link(card, event.link);
    }
    json_t *content =
        json_pack("{ss ss ss so}", "$schema", "http://adaptivecards.io/schemas/adaptive-card.json",
                  "type", "AdaptiveCard", "version", "1.2", "body", card);
    return dump_line(json_pack("{ss s[{ss sn so}]}", "type", "message", "attachments",
                               "contentType", "application/vnd.microsoft.card.adaptive",
                               "contentUrl", "content", content));
}

/* ntfy shows it as plain text, unless a header asks for Markdown. */
char *sg_ntfy_body(const SgTable *events) {
    return sg_events_as_text(events, MAX_CHAT_TEXT);
}

char *sg_encoded_header(const char *name, const char *value, const char *gap) {
    enum { WORD_CHARACTERS = 10 }; /* Of up to four bytes, within the 76 columns of a line. */
    if (g_str_is_ascii(value))
        return g_strconcat(name, ": ", value, NULL);
    GString *header = g_string_append(g_string_new(name), ": ");
    for (const char *at = value; *at;) {
        const char *start = at;
        for (int i = 0; i < WORD_CHARACTERS && *at; i++)
            at = g_utf8_next_char(at);
        g_autofree char *word = g_base64_encode((const guchar *)start, (size_t)(at - start));
        g_string_append_printf(header, "=?UTF-8?B?%s?=%s", word, *at ? gap : "");
    }
    return g_string_free(header, FALSE);
}
