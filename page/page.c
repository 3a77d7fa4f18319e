#include "page/page.h"

#include "page/regions.h"
#include "page/robots_tag.h"
#include "page/scripts.h"
#include "page/squeeze.h"
#include "page/strings.h"
#include "page/url/url.h"

#include <string.h>

enum { LONGEST_TITLE = 1000, LONGEST_ANCHOR = 300 };

#define NOWHERE UINT32_MAX

/* Until the base is known, at the end of the page, a link's target is its reference as written. */
typedef struct {
    SgPage *page;
    SgSurroundings *surroundings; /* Or NULL. */
    uint32_t base;
    uint32_t canonical;
    bool has_title;
    bool nofollow;
    bool form_has_name_field;
    SgOpenRegions regions;
    SgScriptSet scripts;

    SgTag collecting; /* SG_TAG_A or SG_TAG_TITLE while their text comes in. */
    uint32_t collected_from;
    GString *label; /* Stands in for a link's text if it has none. */
} Reading;

static uint32_t keep(GString *texts, const char *text, size_t length) {
    uint32_t offset = (uint32_t)texts->len;
    g_string_append_len(texts, text, (gssize)length);
    g_string_append_c(texts, '\0');
    return offset;
}

SgPage *sg_page_new(void) {
    SgPage *page = g_new0(SgPage, 1);
    page->texts = g_string_append_c(g_string_sized_new(4096), '\0');
    page->targets = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), 64);
    page->links = g_array_sized_new(FALSE, FALSE, sizeof(SgPageLink), 64);
    return page;
}

uint32_t sg_page_keep(SgPage *page, const char *text) {
    return *text ? keep(page->texts, text, strlen(text)) : 0;
}

static void collect(Reading *reading, const char *text, size_t length) {
    GString *texts = reading->page->texts;
    if (reading->collecting && texts->len - reading->collected_from <= LONGEST_TITLE)
        sg_squeeze_append(texts, reading->collected_from, text, length);
}

static void on_text(void *data, const char *text, size_t length) {
    Reading *reading = data;
    if (sg_references_on_text(reading->page->references, text, length))
        return;
    collect(reading, text, length);
    if (reading->surroundings && reading->collecting != SG_TAG_TITLE)
        sg_surroundings_add_text(reading->surroundings, text, length,
                                 reading->collecting == SG_TAG_A, reading->regions.flags);
}

static void on_gap(void *data, bool is_block) {
    Reading *reading = data;
    on_text(reading, " ", 1);
    if (reading->surroundings && is_block)
        sg_surroundings_end_block(reading->surroundings);
}

static void finish_text(Reading *reading) {
    SgPage *page = reading->page;
    uint32_t from = reading->collected_from;
    if (reading->collecting == SG_TAG_TITLE) {
        sg_squeeze_end(page->texts, from, LONGEST_TITLE);
        page->title = from;
    } else if (reading->collecting == SG_TAG_A) {
        if (page->texts->len == from)
            collect(reading, reading->label->str, reading->label->len);
        sg_squeeze_end(page->texts, from, LONGEST_ANCHOR);
        g_array_index(page->links, SgPageLink, page->links->len - 1).anchor = from;
    }
    reading->collecting = SG_TAG_OTHER;
}

static void begin_text(Reading *reading, SgTag tag) {
    finish_text(reading);
    reading->collecting = tag;
    reading->collected_from = (uint32_t)reading->page->texts->len;
    g_string_truncate(reading->label, 0);
}

static void add_link(Reading *reading, const char *reference, size_t length, unsigned flags) {
    begin_text(reading, SG_TAG_A);
    SgPageLink link = {
        .target = keep(reading->page->written, reference, length),
        .flags = (uint8_t)(flags | reading->regions.flags),
    };
    g_array_append_val(reading->page->links, link);
    if (reading->surroundings)
        sg_surroundings_add_link(reading->surroundings);
}

static void offer_label(Reading *reading, const char *label) {
    if (label && reading->label->len == 0)
        g_string_assign(reading->label, label);
}

/* The conventions of Rails, Turbo and Yii. */
static bool submits(const char *const *attributes) {
    const char *method = sg_html_attribute(attributes, "data-method");
    method = method ? method : sg_html_attribute(attributes, "data-turbo-method");
    return method && sg_list_has_word("post put patch delete", method);
}

static void add_element_link(Reading *reading, SgTag tag, const char *const *attributes) {
    bool is_frame = tag == SG_TAG_FRAME || tag == SG_TAG_IFRAME;
    const char *reference = sg_html_attribute(attributes, is_frame ? "src" : "href");
    if (!reference && tag == SG_TAG_A)
        reference = sg_html_attribute(attributes, "xlink:href");
    if (!reference)
        return;
    bool nofollow = sg_list_has_word(sg_html_attribute(attributes, "rel"), "nofollow");
    add_link(reading, reference, strlen(reference),
             (is_frame ? SG_LINK_FRAME : 0U) | (nofollow ? SG_LINK_NOFOLLOW : 0U) |
                 (submits(attributes) ? SG_LINK_SUBMITS : 0U));
    offer_label(reading, sg_html_attribute(attributes, "alt"));
    offer_label(reading, sg_html_attribute(attributes, "aria-label"));
    if (tag != SG_TAG_A)
        finish_text(reading);
}

/* "5; url='next.html'", read as the standard's declarative refresh steps say. */
static void add_refresh(Reading *reading, const char *at) {
    static const char spaces[] = " \t\r\n\f";
    at += strspn(at, spaces);
    size_t digits = strspn(at, "0123456789.");
    at += digits;
    if (digits == 0 || (*at != ';' && *at != ',' && !g_ascii_isspace(*at)))
        return;
    at += strspn(at, spaces);
    at += *at == ';' || *at == ',';
    at += strspn(at, spaces);
    if (g_ascii_strncasecmp(at, "url", 3) == 0 && at[3 + strspn(at + 3, spaces)] == '=') {
        at = strchr(at, '=') + 1;
        at += strspn(at, spaces);
    }
    if (!*at)
        return;
    char quote = (char)(*at == '"' || *at == '\'' ? *at++ : '\0');
    add_link(reading, at, (size_t)(strchrnul(at, quote) - at), SG_LINK_REFRESH);
    finish_text(reading);
}

static void read_meta(Reading *reading, const char *const *attributes) {
    const char *content = sg_html_attribute(attributes, "content");
    if (content && sg_list_has_word(sg_html_attribute(attributes, "http-equiv"), "refresh"))
        add_refresh(reading, content);
    if (sg_list_has_word(sg_html_attribute(attributes, "name"), "robots")) {
        reading->page->noindex |= sg_robots_tag_has(content, "noindex");
        reading->nofollow |= sg_robots_tag_has(content, "nofollow");
    }
}

static void read_input(Reading *reading, const char *const *attributes) {
    const char *type = sg_html_attribute(attributes, "type");
    if (!type || sg_list_has_word("text email", type))
        reading->form_has_name_field = true;
    else if (g_ascii_strcasecmp(type, "password") == 0)
        reading->page->has_login_form |= reading->form_has_name_field;
}

static void keep_first_href(Reading *reading, const char *const *attributes, uint32_t *place) {
    const char *href = sg_html_attribute(attributes, "href");
    if (href && *place == NOWHERE)
        *place = keep(reading->page->written, href, strlen(href));
}

static void on_start(void *data, SgTag tag, const char *const *attributes) {
    Reading *reading = data;
    sg_references_on_start(reading->page->references, tag, attributes);
    switch (tag) {
    case SG_TAG_A:
    case SG_TAG_AREA:
    case SG_TAG_FRAME:
    case SG_TAG_IFRAME:
        add_element_link(reading, tag, attributes);
        break;
    case SG_TAG_IMG:
        offer_label(reading, sg_html_attribute(attributes, "alt"));
        break;
    case SG_TAG_BASE:
        keep_first_href(reading, attributes, &reading->base);
        break;
    case SG_TAG_LINK:
        if (sg_list_has_word(sg_html_attribute(attributes, "rel"), "canonical"))
            keep_first_href(reading, attributes, &reading->canonical);
        break;
    case SG_TAG_META:
        read_meta(reading, attributes);
        break;
    case SG_TAG_SCRIPT:
        sg_script_set_add(&reading->scripts, attributes);
        break;
    case SG_TAG_FORM:
        reading->form_has_name_field = false;
        break;
    case SG_TAG_INPUT:
        read_input(reading, attributes);
        break;
    case SG_TAG_TITLE:
        if (!reading->has_title)
            begin_text(reading, tag);
        reading->has_title = true;
        break;
    default:
        sg_regions_start(&reading->regions, tag);
    }
}

static void on_end(void *data, SgTag tag) {
    Reading *reading = data;
    sg_references_on_end(reading->page->references, tag);
    if (tag == reading->collecting)
        finish_text(reading);
    else
        sg_regions_end(&reading->regions, tag);
}

typedef struct {
    const char *base;
    const char *encoding;
    const SgUrlRules *rules;
    GString *url;
} Resolver;

/* The identity of `reference` as a text of the page; 0 if it is no web address. */
static uint32_t keep_identity(SgPage *page, const Resolver *resolver, const char *reference) {
    if (!sg_url_resolve(resolver->url, reference, resolver->base, resolver->encoding))
        return 0;
    sg_url_identify(resolver->url, resolver->rules);
    return keep(page->texts, resolver->url->str, resolver->url->len);
}

static uint32_t keep_fragment(SgPage *page, char *fragment) {
    g_autofree char *decoded = strchr(fragment, '%') ? g_uri_unescape_string(fragment, NULL) : NULL;
    if (decoded && g_utf8_validate(decoded, -1, NULL))
        fragment = decoded;
    return keep(page->texts, fragment, strlen(g_strchomp(fragment)));
}

/* Most links of a page repeat a reference, but for its fragment: each is resolved once. */
static void resolve_links(const Reading *reading, const Resolver *resolver) {
    SgPage *page = reading->page;
    g_autoptr(GHashTable) targets = g_hash_table_new(sg_string_hash, g_str_equal);
    GArray *places = reading->surroundings ? reading->surroundings->links : NULL;
    unsigned kept = 0;
    for (unsigned i = 0; i < page->links->len; i++) {
        SgPageLink link = g_array_index(page->links, SgPageLink, i);
        char *reference = reading->page->written->str + link.target;
        link.written = link.target;
        char *mark = strchr(reference, '#');
        if (mark) {
            link.fragment = keep_fragment(page, mark + 1);
            /* A space before the mark is part of the path; one at the very end is not. */
            mark[mark > reference && mark[-1] == ' '] = '\0';
        }
        link.target = GPOINTER_TO_UINT(g_hash_table_lookup(targets, reference)) - 1;
        if (link.target == NOWHERE) {
            uint32_t identity = keep_identity(page, resolver, reference);
            if (!identity)
                continue;
            link.target = page->targets->len;
            g_array_append_val(page->targets, identity);
            g_hash_table_insert(targets, reference, GUINT_TO_POINTER(link.target + 1));
        }
        link.flags |= reading->nofollow ? SG_LINK_NOFOLLOW : 0;
        if (places)
            g_array_index(places, SgRange, kept) = g_array_index(places, SgRange, i);
        g_array_index(page->links, SgPageLink, kept++) = link;
    }
    g_array_set_size(page->links, kept);
    if (places)
        g_array_set_size(places, kept);
}

static void resolve(const Reading *reading, const char *url, const char *encoding,
                    const SgUrlRules *rules) {
    g_autoptr(GString) base = g_string_new(NULL);
    g_autoptr(GString) scratch = g_string_sized_new(256);
    Resolver resolver = {url, g_str_has_prefix(encoding, "UTF") ? NULL : encoding, rules, scratch};
    const char *references = reading->page->written->str;
    if (reading->base != NOWHERE &&
        sg_url_resolve(base, references + reading->base, url, resolver.encoding))
        resolver.base = base->str;
    if (reading->canonical != NOWHERE)
        reading->page->canonical =
            keep_identity(reading->page, &resolver, references + reading->canonical);
    resolve_links(reading, &resolver);
    sg_references_resolve(reading->page->references, resolver.base, resolver.encoding);
}

SgPage *sg_page_read(SgHtmlParser *parser, const SgHtmlSource *source, const char *url,
                     const char *refresh, const SgUrlRules *rules, SgSurroundings *surroundings) {
    static const char *const attributes[] = {SG_REFERENCE_ATTRIBUTES,
                                             "alt",
                                             "aria-label",
                                             "name",
                                             "content",
                                             "http-equiv",
                                             "xlink:href",
                                             "data-method",
                                             "data-turbo-method",
                                             NULL};
    SgHtmlReader reader = {
        .tags = {[SG_TAG_A] = true,
                 [SG_TAG_AREA] = true,
                 [SG_TAG_FRAME] = true,
                 [SG_TAG_IFRAME] = true,
                 [SG_TAG_IMG] = true,
                 [SG_TAG_BASE] = true,
                 [SG_TAG_LINK] = true,
                 [SG_TAG_META] = true,
                 [SG_TAG_SCRIPT] = true,
                 [SG_TAG_FORM] = true,
                 [SG_TAG_INPUT] = true,
                 [SG_TAG_TITLE] = true,
                 SG_REGION_TAGS},
        .attributes = attributes,
        .all_text = surroundings != NULL,
        .skips_script_text = true,
        .start = on_start,
        .end = on_end,
        .text = on_text,
        .gap = on_gap,
    };

    sg_references_extend_reader(&reader, source);

    SgPage *page = sg_page_new();
    page->references = sg_references_new();
    page->written = g_string_sized_new(4096);
    g_autoptr(GString) label = g_string_new(NULL);
    Reading reading = {
        .page = page,
        .surroundings = surroundings,
        .base = NOWHERE,
        .canonical = NOWHERE,
        .label = label,
    };
    if (surroundings)
        sg_surroundings_reset(surroundings);
    if (refresh)
        add_refresh(&reading, refresh);
    const char *encoding = sg_html_parse(parser, source, &reader, &reading);
    finish_text(&reading);
    page->script_template = sg_script_set_hash(&reading.scripts);
    if (surroundings)
        sg_surroundings_end_block(surroundings);
    resolve(&reading, url, encoding, rules);
    return page;
}

bool sg_page_has_empty_link(const SgPage *page) {
    for (unsigned i = 0; i < page->links->len; i++) {
        const SgPageLink *link = &g_array_index(page->links, SgPageLink, i);
        if (!*sg_page_text(page, link->anchor) &&
            !(link->flags & (SG_LINK_FRAME | SG_LINK_REFRESH)))
            return true;
    }
    return false;
}

void sg_page_free(SgPage *page) {
    if (!page)
        return;
    g_string_free(page->texts, TRUE);
    g_array_unref(page->targets);
    g_array_unref(page->links);
    sg_references_free(page->references);
    if (page->written)
        g_string_free(page->written, TRUE);
    g_free(page);
}
