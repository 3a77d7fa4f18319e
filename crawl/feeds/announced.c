#include "crawl/feeds/announced.h"

#include "page/strings.h"
#include "page/url/url.h"

#define NOTE SG_NOTE_PREFIX "Feeds"

enum { MAX_FEEDS = 4 };

typedef struct {
    GString *base;
    GString *urls;
    unsigned count;
} Announcements;

static bool is_for_comments(const char *title, const char *reference) {
    return g_regex_match_simple("comment|kommentar|komentarz", title ? title : "", G_REGEX_CASELESS,
                                0) ||
           strstr(reference, "comments");
}

static void on_start(void *data, SgTag tag, const char *const *attributes) {
    Announcements *found = data;
    const char *reference = sg_html_attribute(attributes, "href");
    const char *type = sg_html_attribute(attributes, "type");
    bool is_feed = type && sg_list_has_word("application/rss+xml application/atom+xml", type) &&
                   sg_list_has_word(sg_html_attribute(attributes, "rel"), "alternate");
    g_autoptr(GString) url = g_string_new(NULL);
    if (!reference || (tag == SG_TAG_LINK && !is_feed) ||
        !sg_url_resolve(url, reference, found->base->str, NULL))
        return;
    if (tag == SG_TAG_BASE)
        g_string_assign(found->base, url->str);
    else if (!is_for_comments(sg_html_attribute(attributes, "title"), reference) &&
             found->count++ < MAX_FEEDS)
        g_string_append_printf(found->urls, "%s%s", found->urls->len ? " " : "", url->str);
}

void sg_note_announced_feeds(SgResponse *response, SgHtmlParser *parser,
                             const SgHtmlSource *source) {
    static const char *const attributes[] = {"href", "rel", "type", "title", NULL};
    static const SgHtmlReader reader = {.tags = {[SG_TAG_LINK] = true, [SG_TAG_BASE] = true},
                                        .attributes = attributes,
                                        .start = on_start};
    SgHtmlSource head = *source;
    const char *end = memmem(head.bytes, head.length, "</head>", strlen("</head>"));
    head.length = end ? (size_t)(end - head.bytes) : head.length;
    if (!memmem(head.bytes, head.length, "+xml", strlen("+xml")))
        return;
    g_autoptr(GString) base = g_string_new(response->url);
    g_autoptr(GString) urls = g_string_new(NULL);
    sg_html_parse(parser, &head, &reader, &(Announcements){base, urls, 0});
    if (urls->len > 0)
        sg_response_set_header(response, NOTE, urls->str);
}

GStrv sg_announced_feeds(const SgResponse *response) {
    g_autofree char *urls = sg_response_header(response, NOTE);
    return g_strsplit(urls ? urls : "", " ", -1);
}
