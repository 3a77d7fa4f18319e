#include "page/html/html.h"

#include "page/html/encoding.h"
#include "page/html/html_mend.h"
#include "page/html/reader_group.h"

#include <libxml/HTMLparser.h>

enum { PRESCAN_LENGTH = 1024 };

struct SgHtmlParser {
    htmlParserCtxtPtr context;
    SgTagIndex index;
    GString *decoded;
    GString *mended;
    SgHtmlJob next_job;
    /* Calls of sg_html_parse that have started a job, and wait to hear its parse. */
    SgHtmlListener waiting[SG_MAX_LISTENERS];
    size_t waiting_count;
    const char *encoding; /* Of the last parse. */

    const SgHtmlReader *reader;
    void *data;
    unsigned unseen_depth;
    unsigned foreign_depth;
};

static SgTag find_tag(const SgHtmlParser *parser, const xmlChar *name) {
    SgTagName padded = {0};
    for (size_t i = 0; name[i] && i < sizeof padded; i++)
        padded.text[i] = (char)name[i];
    return sg_tag_find(&parser->index, &padded);
}

/* A title in a drawing is a tooltip, not the page's. */
static bool hides_content(const SgHtmlParser *parser, SgTag tag) {
    if (tag == SG_TAG_STYLE)
        return !parser->reader->tags[tag];
    if (tag == SG_TAG_SCRIPT)
        return !parser->reader->tags[tag] || parser->reader->skips_script_text;
    return (sg_tags[tag].traits & SG_TAG_IS_UNSEEN) ||
           (tag == SG_TAG_TITLE && (parser->foreign_depth > 0 || !parser->reader->tags[tag]));
}

static void report_gap(const SgHtmlParser *parser, SgTag tag) {
    unsigned traits = sg_tags[tag].traits;
    if ((traits & (SG_TAG_IS_BLOCK | SG_TAG_IS_SPACE)) && parser->reader->gap)
        parser->reader->gap(parser->data, traits & SG_TAG_IS_BLOCK);
}

static void on_start(void *data, const xmlChar *name, const xmlChar **xml_attributes) {
    SgHtmlParser *parser = data;
    const char *const *attributes = (const char *const *)xml_attributes;
    SgTag tag = find_tag(parser, name);
#if LIBXML_VERSION < 21400
    if (tag == SG_TAG_OTHER && strcmp((const char *)name, SG_MENDED_HTML_TAG) == 0)
        tag = SG_TAG_HTML;
#endif
    if (parser->unseen_depth == 0 && !(tag == SG_TAG_TITLE && hides_content(parser, tag))) {
        report_gap(parser, tag);
        if (parser->reader->tags[tag])
            parser->reader->start(parser->data, tag, attributes);
        else if (sg_html_has_marker(parser->reader, attributes))
            parser->reader->start(parser->data, SG_TAG_OTHER, attributes);
    }
    bool is_shadow_root = tag == SG_TAG_TEMPLATE && parser->unseen_depth == 0 &&
                          sg_html_attribute(attributes, "shadowrootmode");
    parser->unseen_depth += hides_content(parser, tag) && !is_shadow_root;
    parser->foreign_depth += (sg_tags[tag].traits & SG_TAG_IS_FOREIGN) != 0;
}

static void on_end(void *data, const xmlChar *name) {
    SgHtmlParser *parser = data;
    SgTag tag = find_tag(parser, name);
    if (parser->foreign_depth > 0 && (sg_tags[tag].traits & SG_TAG_IS_FOREIGN))
        parser->foreign_depth--;
    if (parser->unseen_depth > 0) {
        parser->unseen_depth -= hides_content(parser, tag);
    } else if (!(sg_tags[tag].traits & SG_TAG_IS_VOID)) {
        report_gap(parser, tag);
        if (parser->reader->tags[tag] && parser->reader->end)
            parser->reader->end(parser->data, tag);
    }
}

static void report_text(const SgHtmlParser *parser, const char *text, const char *end) {
    if (text < end && parser->reader->text)
        parser->reader->text(parser->data, text, (size_t)(end - text));
}

static void on_text(void *data, const xmlChar *characters, int length) {
    SgHtmlParser *parser = data;
    const char *text = (const char *)characters;
    const char *end = text + length;
    if (parser->unseen_depth > 0)
        return;
#if LIBXML_VERSION < 21400
    for (const char *gap; (gap = memchr(text, SG_MENDED_BLOCK_GAP, (size_t)(end - text)));) {
        report_text(parser, text, gap);
        if (parser->reader->gap)
            parser->reader->gap(parser->data, true);
        text = gap + 1;
    }
#endif
    report_text(parser, text, end);
}

SgHtmlParser *sg_html_parser_new(void) {
    xmlInitParser();
    SgHtmlParser *parser = g_new0(SgHtmlParser, 1);
    const htmlSAXHandler handler = {
        .startElement = on_start,
        .endElement = on_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
    };
#if LIBXML_VERSION >= 21100
    parser->context = htmlNewSAXParserCtxt(&handler, parser);
#else
    parser->context = htmlNewParserCtxt();
    *parser->context->sax = handler;
    parser->context->userData = parser;
#endif
    sg_tag_index_init(&parser->index);
    parser->decoded = g_string_new(NULL);
    parser->mended = g_string_new(NULL);
    return parser;
}

void sg_html_parser_free(SgHtmlParser *parser) {
    if (!parser)
        return;
    htmlFreeParserCtxt(parser->context);
    g_string_free(parser->decoded, TRUE);
    g_string_free(parser->mended, TRUE);
    g_free(parser);
}

/* Sets `markup` to what libxml2 is given of `source`, which is UTF-8. Returns whether a reader that
 * asks for less would hear the same of it. */
static bool prepare_markup(SgHtmlParser *parser, const SgHtmlSource *source,
                           const SgHtmlReader *reader, SgHtmlSource *markup) {
    *markup = *source;
    parser->reader = reader;
#if LIBXML_VERSION < 21400
    bool is_well_nested = sg_html_mend(source, &parser->index, reader, parser->mended);
    markup->bytes = parser->mended->str;
    markup->length = parser->mended->len;
    return is_well_nested;
#else
    return true;
#endif
}

static void parse_markup(SgHtmlParser *parser, const SgHtmlSource *markup, void *data) {
    parser->data = data;
    parser->unseen_depth = parser->foreign_depth = 0;
    htmlCtxtReadMemory(parser->context, markup->bytes, (int)MIN(markup->length, INT_MAX), NULL,
                       "UTF-8",
                       HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                           HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC | XML_PARSE_HUGE);
}

static void parse_utf8(SgHtmlParser *parser, const SgHtmlSource *source, const SgHtmlReader *reader,
                       void *data) {
    SgHtmlSource markup;
    prepare_markup(parser, source, reader, &markup);
    parse_markup(parser, &markup, data);
}

static void parse_for_waiting(SgHtmlParser *parser, const SgHtmlSource *source) {
    const SgHtmlListener *listeners = parser->waiting;
    size_t count = parser->waiting_count;
    parser->waiting_count = 0;
    SgReaderGroup group;
    SgHtmlSource markup;
    if (count > 1) {
        sg_reader_group_init(&group, listeners, count);
        if (prepare_markup(parser, source, &group.reader, &markup)) {
            parse_markup(parser, &markup, &group);
            return;
        }
    }
    for (size_t i = 0; i < count; i++)
        parse_utf8(parser, source, listeners[i].reader, listeners[i].data);
}

static SgHtmlSource decode(SgHtmlParser *parser, SgHtmlSource source, const char *encoding) {
    if (strcmp(encoding, "UTF-8") == 0 && sg_is_utf8(source.bytes, source.length))
        return source;
    sg_encoding_decode(encoding, source.bytes, source.length, parser->decoded);
    return (SgHtmlSource){parser->decoded->str, parser->decoded->len, source.content_type};
}

static void on_meta(void *data, SgTag tag, const char *const *attributes) {
    (void)tag;
    const char **encoding = data;
    const char *charset = sg_html_attribute(attributes, "charset");
    const char *pragma = sg_html_attribute(attributes, "http-equiv");
    const char *content = sg_html_attribute(attributes, "content");
    if (!*encoding && charset)
        *encoding = sg_encoding_of_label(charset, strlen(charset));
    if (!*encoding && pragma && content && g_ascii_strcasecmp(pragma, "content-type") == 0)
        *encoding = sg_encoding_of_content_type(content);
}

static const char *encoding_of_xml_declaration(const char *text) {
    const char *end = g_str_has_prefix(text, "<?xml") ? strchr(text, '>') : NULL;
    const char *at = end ? g_strstr_len(text, end - text, "encoding") : NULL;
    if (!at)
        return NULL;
    at += strlen("encoding");
    at += strspn(at, " =\"'");
    return sg_encoding_of_label(at, strcspn(at, "\"'>"));
}

/* The encoding that the first `length` bytes declare, or NULL. */
static const char *declared_encoding(SgHtmlParser *parser, SgHtmlSource source, size_t length) {
    static const char *const attributes[] = {"charset", "http-equiv", "content", NULL};
    static const SgHtmlReader reader = {
        .tags = {[SG_TAG_META] = true}, .attributes = attributes, .start = on_meta};
    source.length = MIN(source.length, length);
    source = decode(parser, source, "UTF-8");
    const char *encoding = NULL;
    parse_utf8(parser, &source, &reader, (void *)&encoding);
    if (!encoding) {
        g_autofree char *head = g_strndup(source.bytes, MIN(source.length, PRESCAN_LENGTH));
        encoding = encoding_of_xml_declaration(head);
    }
    /* What was just read as ASCII is not UTF-16, whatever it says. */
    return encoding && g_str_has_prefix(encoding, "UTF-16") ? "UTF-8" : encoding;
}

/* Whether `word`, wherever it occurs in `head`, goes on with UTF-8. */
static bool introduces_only_utf8(const char *head, const char *word) {
    for (const char *at = head; (at = strstr(at, word));) {
        at += strlen(word);
        if (!g_str_has_prefix(at + strspn(at, " =\"'"), "utf-8"))
            return false;
    }
    return true;
}

/* Most pages are, and so need no parse to find their declaration. */
static bool is_plainly_utf8(const SgHtmlSource *source) {
    char head[PRESCAN_LENGTH + 1] = "";
    for (size_t i = 0; i < MIN(source->length, PRESCAN_LENGTH); i++) {
        char c = source->bytes[i];
        head[i] = (char)(!c ? ' ' : c >= 'A' && c <= 'Z' ? c | 0x20 : c);
    }
    return introduces_only_utf8(head, "charset") && introduces_only_utf8(head, "encoding") &&
           sg_is_utf8(source->bytes, source->length);
}

/* Also steps over a byte order mark. */
static const char *choose_encoding(SgHtmlParser *parser, SgHtmlSource *source) {
    static const char *const marks[][2] = {
        {"\xEF\xBB\xBF", "UTF-8"}, {"\xFF\xFE", "UTF-16LE"}, {"\xFE\xFF", "UTF-16BE"}};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        size_t length = strlen(marks[i][0]);
        if (source->length >= length && memcmp(source->bytes, marks[i][0], length) == 0) {
            source->bytes += length;
            source->length -= length;
            return marks[i][1];
        }
    }
    const char *encoding = sg_encoding_of_content_type(source->content_type);
    if (!encoding)
        encoding =
            is_plainly_utf8(source) ? "UTF-8" : declared_encoding(parser, *source, PRESCAN_LENGTH);
    if (!encoding && sg_is_utf8(source->bytes, source->length))
        encoding = "UTF-8";
    if (!encoding) /* A browser starts again when it meets a late declaration. */
        encoding = declared_encoding(parser, *source, SIZE_MAX);
    return encoding ? encoding : "windows-1252";
}

SgHtmlSource sg_html_decode(SgHtmlParser *parser, const SgHtmlSource *source) {
    SgHtmlSource text = *source;
    const char *encoding = choose_encoding(parser, &text);
    return decode(parser, text, encoding);
}

void sg_html_share_next_parse(SgHtmlParser *parser, SgHtmlJob job) {
    g_assert(!parser->next_job.run);
    parser->next_job = job;
}

const char *sg_html_parse(SgHtmlParser *parser, const SgHtmlSource *source,
                          const SgHtmlReader *reader, void *data) {
    g_assert(parser->waiting_count < SG_MAX_LISTENERS);
    parser->waiting[parser->waiting_count++] = (SgHtmlListener){reader, data};
    SgHtmlJob job = parser->next_job;
    parser->next_job = (SgHtmlJob){0};
    if (job.run)
        job.run(parser, source, job.data);
    if (parser->waiting_count > 0) {
        SgHtmlSource text = *source;
        parser->encoding = choose_encoding(parser, &text);
        text = decode(parser, text, parser->encoding);
        parse_for_waiting(parser, &text);
    }
    return parser->encoding;
}
