#include "crawl/feeds/feed.h"

#include "graph/readers/xml_silence.h"
#include "page/documents/elements.h"
#include "page/documents/writer.h"
#include "page/page.h"
#include "page/strings.h"
#include "page/text.h"
#include "page/url/url.h"

#include <libxml/parser.h>
#include <libxml/uri.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlChar, xmlFree)

static bool is_xml_reference(const char *text) {
    static const char *const references[] = {"&#", "&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    for (size_t i = 0; i < G_N_ELEMENTS(references); i++)
        if (strncmp(text, references[i], strlen(references[i])) == 0)
            return true;
    return false;
}

/* Feeds are often written without an XML library: with a blank line at the start, control
 * characters, "&nbsp;" or a bare "&". After one such error, libxml2 drops every "&amp;". */
static GString *mend(const char *text) {
    GString *mended = g_string_new(NULL);
    bool is_in_cdata = false;
    for (const char *at = text + strspn(text, " \t\r\n"); *at; at++) {
        if (*at == '<' && strncmp(at, "<![CDATA[", strlen("<![CDATA[")) == 0)
            is_in_cdata = true;
        else if (*at == ']' && strncmp(at, "]]>", strlen("]]>")) == 0)
            is_in_cdata = false;
        g_string_append_c(mended, (unsigned char)*at < ' ' ? ' ' : *at);
        if (*at == '&' && !is_in_cdata && !is_xml_reference(at))
            g_string_append(mended, "amp;");
    }
    return mended;
}

/* The declaration knows better than the server, which has one charset for all its files. */
static GString *decode(const SgServedFile *file) {
    g_autofree char *head = g_strndup(file->bytes, MIN(file->length, 200));
    head[strcspn(head, ">")] = '\0';
    const char *declared = strstr(head, "encoding");
    g_autofree char *type =
        declared ? g_strconcat("charset", declared + strlen("encoding"), NULL) : NULL;
    bool is_wide = type && strcasestr(type, "utf-16");
    return sg_file_decode(
        &(SgServedFile){file->bytes, file->length, type && !is_wide ? type : file->content_type});
}

static xmlDoc *parse_xml(const SgServedFile *file) {
    g_autoptr(GString) text = decode(file);
    g_autoptr(GString) mended = mend(text->str);
    sg_xml_set_silent(true);
    xmlDoc *document =
        xmlReadMemory(mended->str, (int)MIN(mended->len, INT_MAX), NULL, "UTF-8",
                      XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
                          XML_PARSE_NOCDATA | XML_PARSE_RECOVER | XML_PARSE_IGNORE_ENC);
    sg_xml_set_silent(false);
    return document;
}

static bool is_named(const xmlNode *node, const char *names) {
    return node->type == XML_ELEMENT_NODE && sg_list_has_word(names, (const char *)node->name);
}

/* The first child of that name that is not empty. Extensions such as media:content often are. */
static const xmlNode *filled_child(const xmlNode *parent, const char *name) {
    const xmlNode *node = parent->children;
    while (node && !(sg_element_is(node, name) && node->children))
        node = node->next;
    return node;
}

/* RSS holds HTML as text. Atom says by `type` whether it does, or has XHTML elements or plain text.
 */
static char *html_of(const xmlNode *element, bool is_atom) {
    if (!element)
        return g_strdup("");
    bool is_escaped = !is_atom || strstr(sg_element_attribute(element, "type"), "html");
    if (is_escaped && !xmlFirstElementChild((xmlNode *)element))
        return g_utf8_make_valid(sg_element_text(element), -1);
    xmlBufferPtr buffer = xmlBufferCreate();
    for (xmlNode *node = element->children; node; node = node->next)
        xmlNodeDump(buffer, element->doc, node, 0, 0);
    char *html = g_utf8_make_valid((const char *)xmlBufferContent(buffer), -1);
    xmlBufferFree(buffer);
    return html;
}

static char *address_at(const xmlNode *node, const char *reference) {
    g_autofree char *stripped = g_strstrip(g_utf8_make_valid(reference, -1));
    g_autoptr(xmlChar) base = *stripped ? xmlNodeGetBase(node->doc, node) : NULL;
    if (!base)
        return g_steal_pointer(&stripped);
    g_autoptr(GString) base_url = g_string_new(NULL);
    g_autoptr(GString) url = g_string_new(NULL);
    if (sg_url_resolve(base_url, (char *)base, NULL, NULL))
        return g_strdup(sg_url_resolve(url, stripped, base_url->str, NULL) ? url->str : stripped);
    /* A relative base leaves a reference that is relative to the feed. */
    g_autoptr(xmlChar) relative = xmlBuildURI(BAD_CAST stripped, base);
    return g_utf8_make_valid(relative ? (char *)relative : stripped, -1);
}

/* Atom has it in an attribute, and RSS as text. */
static const char *reference_of(const xmlNode *link) {
    const char *href =
        sg_element_attribute(link, sg_element_is(link, "enclosure") ? "url" : "href");
    return *href ? href : sg_element_text(link);
}

/* How well an element serves as the entry's address; 0 for not at all. */
static int rank_as_address(const xmlNode *node) {
    if (is_named(node, "guid"))
        return strcmp(sg_element_attribute(node, "isPermaLink"), "false") != 0 &&
               g_str_has_prefix(sg_element_text(node), "http");
    const char *relation = is_named(node, "link") ? sg_element_attribute(node, "rel") : NULL;
    if (!relation || (*relation && strcmp(relation, "alternate") != 0) || !*reference_of(node))
        return 0;
    const char *type = sg_element_attribute(node, "type");
    return !*type || strcasestr(type, "html") ? 3 : 2;
}

static bool is_attached_document(const xmlNode *node) {
    bool is_enclosure =
        is_named(node, "enclosure") ||
        (is_named(node, "link") && strcmp(sg_element_attribute(node, "rel"), "enclosure") == 0);
    return is_enclosure && sg_type_may_be_document(sg_element_attribute(node, "type"));
}

static SgFeedEntry read_entry(const xmlNode *entry) {
    const xmlNode *link = NULL;
    const xmlNode *enclosure = NULL;
    for (const xmlNode *node = entry->children; node; node = node->next) {
        if (rank_as_address(node) > (link ? rank_as_address(link) : 0))
            link = node;
        if (!enclosure && is_attached_document(node))
            enclosure = node;
    }
    bool is_atom = sg_element_is(entry, "entry");
    const xmlNode *summary = filled_child(entry, is_atom ? "content" : "encoded");
    summary = summary ? summary : filled_child(entry, is_atom ? "summary" : "description");
    return (SgFeedEntry){
        .url = link ? address_at(link, reference_of(link)) : g_strdup(""),
        .title = html_of(filled_child(entry, "title"), is_atom),
        .summary = html_of(summary, is_atom),
        .enclosure = enclosure ? address_at(enclosure, reference_of(enclosure)) : g_strdup(""),
    };
}

static void add_entries(SgFeed *feed, const xmlNode *parent) {
    for (const xmlNode *node = parent->children; node; node = node->next) {
        if (is_named(node, "item entry")) {
            SgFeedEntry entry = read_entry(node);
            g_array_append_val(feed->entries, entry);
        }
    }
}

static void clear_entry(void *data) {
    SgFeedEntry *entry = data;
    g_free(entry->url);
    g_free(entry->title);
    g_free(entry->summary);
    g_free(entry->enclosure);
}

SgFeed *sg_feed_parse(const SgServedFile *file) {
    g_autoptr(xmlDoc) document = parse_xml(file);
    const xmlNode *root = document ? xmlDocGetRootElement(document) : NULL;
    if (!root || !is_named(root, "rss feed RDF"))
        return NULL;
    const xmlNode *channel = sg_element_child(root, "channel");
    SgFeed *feed = g_new(SgFeed, 1);
    *feed = (SgFeed){
        .title = g_strdup(sg_element_text(filled_child(channel ? channel : root, "title"))),
        .language = g_strdup(channel ? sg_element_text(sg_element_child(channel, "language"))
                                     : sg_element_attribute(root, "lang")),
        .entries = g_array_new(FALSE, FALSE, sizeof(SgFeedEntry)),
    };
    g_array_set_clear_func(feed->entries, clear_entry);
    if (channel)
        add_entries(feed, channel);
    add_entries(feed, root);
    bool is_whole =
        document->properties & XML_DOC_WELLFORMED && (channel || sg_element_is(root, "feed"));
    if (feed->entries->len == 0 && !is_whole)
        g_clear_pointer(&feed, sg_feed_free);
    return feed;
}

void sg_feed_free(SgFeed *feed) {
    if (!feed)
        return;
    g_free(feed->title);
    g_free(feed->language);
    g_array_unref(feed->entries);
    g_free(feed);
}

typedef struct {
    const char *url;
    SgHtmlParser *parser;
    SgText *text;
    SgDocumentWriter *writer;
} Conversion;

static SgHtmlSource source_of(const char *html) {
    return (SgHtmlSource){html, strlen(html), "text/html; charset=utf-8"};
}

/* Only its text and links are kept, so that no script of the feed can come to run. */
static void write_summary(const Conversion *conversion, const char *html) {
    SgHtmlSource source = source_of(html);
    const SgText *text = conversion->text;
    sg_text_read(conversion->text, conversion->parser, &source, SG_TEXT_PLAIN);
    for (guint i = 0; i < text->segments->len; i++)
        sg_document_add_paragraph(conversion->writer,
                                  text->content->str +
                                      g_array_index(text->segments, SgSegment, i).start);
    g_autoptr(SgPage) page =
        sg_page_read(conversion->parser, &source, conversion->url, NULL, NULL, NULL);
    for (guint i = 0; i < page->targets->len; i++)
        sg_document_add_link(conversion->writer, "",
                             sg_page_text(page, g_array_index(page->targets, uint32_t, i)));
}

static void write_entry(const Conversion *conversion, const SgFeedEntry *entry) {
    SgHtmlSource source = source_of(entry->title);
    sg_text_read(conversion->text, conversion->parser, &source, SG_TEXT_PLAIN);
    const char *title = conversion->text->content->str;
    if (*entry->url)
        sg_document_add_link(conversion->writer, title, entry->url);
    else
        sg_document_add_paragraph(conversion->writer, title);
    write_summary(conversion, entry->summary);
    if (*entry->enclosure)
        sg_document_add_link(conversion->writer, "", entry->enclosure);
}

GString *sg_feed_as_page(const SgFeed *feed, const char *url, SgHtmlParser *parser) {
    g_autoptr(SgDocumentWriter) writer = sg_document_writer_new();
    g_autoptr(SgText) text = sg_text_new();
    sg_document_set_title(writer, feed->title);
    sg_document_set_language(writer, feed->language);
    for (guint i = 0; i < feed->entries->len; i++)
        write_entry(&(Conversion){url, parser, text, writer},
                    &g_array_index(feed->entries, SgFeedEntry, i));
    return sg_document_finish(writer);
}
