#include "crawl/rules/sitemap.h"

#include "page/html/encoding.h"
#include "page/html/html.h"
#include "page/strings.h"

#include <libxml/parser.h>
#include <string.h>

enum { DEEPEST_ENTRY = 3 }; /* rss, channel, item */

typedef struct {
    SgSitemap *sitemap;
    int depth;
    int entry_depth;
    unsigned entry_page; /* The index that its location gets among the pages. */
    GPtrArray *list;     /* Where the location of the current entry goes, or NULL. */
    GString *location;
    bool in_location;
    bool is_list; /* As opposed to a page of HTML, which need not close its tags. */
} Reading;

static void add_alternate(const Reading *reading, const char *language) {
    SgListedAlternate alternate = {reading->entry_page, g_utf8_make_valid(language, -1),
                                   g_utf8_make_valid(reading->location->str, -1)};
    g_array_append_val(reading->sitemap->alternates, alternate);
}

static void drop_alternates_without_page(SgSitemap *sitemap) {
    GArray *all = sitemap->alternates;
    while (all->len > 0 &&
           g_array_index(all, SgListedAlternate, all->len - 1).page >= sitemap->pages->len)
        g_array_remove_index(all, all->len - 1);
}

static void clear_alternate(void *alternate) {
    g_free(((SgListedAlternate *)alternate)->language);
    g_free(((SgListedAlternate *)alternate)->href);
}

/* An entry's location is its child; a deeper one is that of an image or a video. */
static void on_start(void *data, const xmlChar *name, const xmlChar **attributes) {
    static const char *const page_entries[] = {"url", "item", "entry", NULL};
    Reading *reading = data;
    const char *colon = strchr((const char *)name, ':');
    const char *local = colon ? colon + 1 : (const char *)name;
    bool is_index_entry = strcmp(local, "sitemap") == 0;
    if (reading->depth == 0)
        reading->is_list |= sg_list_has_word("urlset sitemapindex rss feed", local);
    if (++reading->depth <= DEEPEST_ENTRY &&
        (is_index_entry || g_strv_contains(page_entries, local))) {
        reading->list = is_index_entry ? reading->sitemap->sitemaps : reading->sitemap->pages;
        reading->entry_depth = reading->depth;
        drop_alternates_without_page(reading->sitemap);
        reading->entry_page = reading->sitemap->pages->len;
    }
    const char *href = sg_html_attribute((const char *const *)attributes, "href");
    const char *relation = sg_html_attribute((const char *const *)attributes, "rel");
    bool is_feed_link = strcmp((const char *)name, "link") == 0 &&
                        (!relation || strcmp(relation, "alternate") == 0);
    reading->in_location = reading->list && reading->depth == reading->entry_depth + 1 &&
                           (strcmp(local, "loc") == 0 || is_feed_link);
    g_string_assign(reading->location, href ? href : "");
    g_string_replace(reading->location, "&#38;", "&", 0); /* As libxml2 leaves it in attributes. */
    const char *language = sg_html_attribute((const char *const *)attributes, "hreflang");
    if (language && href && colon && strcmp(local, "link") == 0 &&
        reading->list == reading->sitemap->pages)
        add_alternate(reading, language);
}

static void on_end(void *data, const xmlChar *name) {
    (void)name;
    Reading *reading = data;
    if (reading->in_location && *g_strstrip(reading->location->str))
        g_ptr_array_add(reading->list, g_utf8_make_valid(reading->location->str, -1));
    reading->in_location = false;
    if (reading->depth-- == reading->entry_depth)
        reading->list = NULL;
}

static void on_text(void *data, const xmlChar *text, int length) {
    Reading *reading = data;
    if (reading->in_location)
        g_string_append_len(reading->location, (const char *)text, length);
}

/* Many generators forget to escape "&", and libxml2 drops every later "&amp;" after that error. */
static char *with_ampersands_escaped(const char *bytes, size_t length) {
    g_autoptr(GRegex) bare =
        g_regex_new("<!\\[CDATA\\[.*?]]>(*SKIP)(*FAIL)|&(?!amp;|lt;|gt;|quot;|apos;|#)",
                    G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_OPTIMIZE, 0, NULL);
    return g_regex_replace_literal(bare, bytes, (gssize)length, 0, "&amp;", 0, NULL);
}

/* A declaration that can be read as ASCII is not in UTF-16, whatever it says. */
static const char *declared_encoding(const char *bytes, size_t length) {
    g_autoptr(GRegex) declaration =
        g_regex_new("^<\\?xml [^>]*encoding\\s*=\\s*[\"']([\\w.:-]+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(declaration, bytes, (gssize)length, 0, 0, &match, NULL))
        return "UTF-8";
    g_autofree char *label = g_match_info_fetch(match, 1);
    const char *encoding = sg_encoding_of_label(label, strlen(label));
    return encoding && !g_str_has_prefix(encoding, "UTF") ? encoding : "UTF-8";
}

/* libxml2 gets UTF-8, since it prints an error and stops at a byte that it cannot decode.
 * With no callbacks for entities and DTDs, it loads none. */
static void parse_xml(SgSitemap *sitemap, const char *bytes, size_t length) {
    g_autoptr(GString) text = g_string_new(NULL);
    sg_encoding_decode(declared_encoding(bytes, length), bytes, length, text);
    g_autofree char *xml = with_ampersands_escaped(text->str, text->len);
    if (!xml)
        return;
    g_autoptr(GString) location = g_string_new(NULL);
    Reading reading = {.sitemap = sitemap, .location = location};
    xmlSAXHandler handler = {.startElement = on_start,
                             .endElement = on_end,
                             .characters = on_text,
                             .cdataBlock = on_text};
    xmlParserCtxtPtr context = xmlCreatePushParserCtxt(&handler, &reading, NULL, 0, NULL);
    xmlCtxtUseOptions(context, XML_PARSE_RECOVER | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
                                   XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC);
    xmlParseChunk(context, xml, (int)strlen(xml), 1);
    drop_alternates_without_page(sitemap);
    sitemap->is_cut_off = reading.is_list && reading.depth > 0;
    xmlFreeDoc(context->myDoc);
    xmlFreeParserCtxt(context);
}

static void parse_text(SgSitemap *sitemap, const char *bytes, size_t length) {
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)length);
    char *rest = NULL;
    for (char *line = strtok_r(text, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest))
        if (g_ascii_strncasecmp(g_strstrip(line), "http", 4) == 0)
            g_ptr_array_add(sitemap->pages, g_strdup(line));
}

SgSitemap *sg_sitemap_parse(const char *bytes, size_t length) {
    SgSitemap *sitemap = g_new0(SgSitemap, 1);
    sitemap->pages = g_ptr_array_new_with_free_func(g_free);
    sitemap->sitemaps = g_ptr_array_new_with_free_func(g_free);
    sitemap->alternates = g_array_new(FALSE, FALSE, sizeof(SgListedAlternate));
    g_array_set_clear_func(sitemap->alternates, clear_alternate);
    /* A script may have printed a warning first. */
    const char *declaration = memmem(bytes, MIN(length, 4096), "<?xml ", strlen("<?xml "));
    if (declaration) {
        length -= (size_t)(declaration - bytes);
        bytes = declaration;
    }
    for (; length > 0 && strchr("\xEF\xBB\xBF \t\r\n", *bytes); length--)
        bytes++;
    if (length > 0)
        (*bytes == '<' ? parse_xml : parse_text)(sitemap, bytes, MIN(length, SG_LARGEST_SITEMAP));
    return sitemap;
}

void sg_sitemap_free(SgSitemap *sitemap) {
    if (!sitemap)
        return;
    g_ptr_array_unref(sitemap->pages);
    g_ptr_array_unref(sitemap->sitemaps);
    g_array_unref(sitemap->alternates);
    g_free(sitemap);
}
