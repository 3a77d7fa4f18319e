#include "page/facts.h"

#include "page/squeeze.h"
#include "page/strings.h"
#include "page/url/public_url.h"
#include "page/url/url_identity.h"

#include <jansson.h>

enum { LONGEST_TEXT = 1000 };

/* The references of one element end before `end`, an offset among their texts. */
typedef struct {
    size_t end;
    bool lacks_alt;
} Element;

typedef struct {
    const SgFactsInput *input;
    SgPageFacts facts;
    char *url; /* One that references resolve against, also in a folder. */
    char *base;
    SgReferences *references;
    GArray *elements;
    GPtrArray *empty_links; /* As written. The last is in doubt while its link is open. */
    bool in_empty_link;
    GString *text;     /* Of the open heading or JSON-LD. */
    SgTag heading_tag; /* h1, or h2 on a page that has none. */
    const char *heading;
    bool in_heading;
    bool hears_scripts;
    bool in_script;
    bool in_json_ld;
} FactsReader;

static const char *keep(const FactsReader *reader, const char *text) {
    return g_string_chunk_insert_const(reader->input->texts, text);
}

static const char *keep_squeezed(const FactsReader *reader, const char *text) {
    g_autoptr(GString) squeezed = g_string_new(NULL);
    sg_squeeze_append(squeezed, 0, text ? text : "", text ? strlen(text) : 0);
    return squeezed->len > 0 && sg_squeeze_end(squeezed, 0, LONGEST_TEXT) > 0
               ? keep(reader, squeezed->str)
               : NULL;
}

static bool has_value(const char *const *attributes, const char *name) {
    const char *value = sg_html_attribute(attributes, name);
    return value && value[strspn(value, " \t\r\n")];
}

static bool is_hidden_from_readers(const char *const *attributes) {
    return sg_list_has_word(sg_html_attribute(attributes, "aria-hidden"), "true") ||
           sg_html_attribute(attributes, "hidden");
}

static bool has_label(const char *const *attributes) {
    return has_value(attributes, "aria-label") || has_value(attributes, "aria-labelledby") ||
           has_value(attributes, "title") || has_value(attributes, "alt");
}

static void name_open_link(FactsReader *reader) {
    if (reader->in_empty_link)
        g_ptr_array_remove_index(reader->empty_links, reader->empty_links->len - 1);
    reader->in_empty_link = false;
}

/* A drawing may be named by its `title` element, which the parser does not report. */
static void follow_links(FactsReader *reader, SgTag tag, const char *const *attributes) {
    if (tag == SG_TAG_A) {
        const char *href = sg_html_attribute(attributes, "href");
        reader->in_empty_link =
            href && *href && *href != '#' && !is_hidden_from_readers(attributes);
        if (reader->in_empty_link)
            g_ptr_array_add(reader->empty_links, g_strdup(href));
    }
    if (reader->in_empty_link &&
        (has_label(attributes) || (tag == SG_TAG_SVG && !is_hidden_from_readers(attributes))))
        name_open_link(reader);
}

static bool lacks_alt(const char *const *attributes) {
    const char *role = sg_html_attribute(attributes, "role");
    return !sg_html_attribute(attributes, "alt") && !is_hidden_from_readers(attributes) &&
           !has_value(attributes, "aria-label") && !has_value(attributes, "aria-labelledby") &&
           !sg_list_has_word(role, "presentation") && !sg_list_has_word(role, "none");
}

static void read_canonical(FactsReader *reader, const char *href) {
    SgPageFacts *facts = &reader->facts;
    if (!facts->canonical) {
        facts->canonical = keep(reader, href);
        return;
    }
    g_autofree char *first = sg_url_identity(facts->canonical, reader->url, NULL);
    g_autofree char *other = sg_url_identity(href, reader->url, NULL);
    if (!facts->other_canonical && first && other && !g_str_equal(first, other))
        facts->other_canonical = keep(reader, href);
}

static bool is_upgrade_policy(const char *policy) {
    return policy && strcasestr(policy, "upgrade-insecure-requests");
}

static void read_meta(FactsReader *reader, const char *const *attributes) {
    const char *content = sg_html_attribute(attributes, "content");
    const char *name = sg_html_attribute(attributes, "name");
    if (!reader->facts.description && name && g_ascii_strcasecmp(name, "description") == 0)
        reader->facts.description = keep_squeezed(reader, content);
    reader->facts.upgrades_requests |= !name && is_upgrade_policy(content);
}

static void read_element(FactsReader *reader, SgTag tag, const char *const *attributes) {
    const char *href = sg_html_attribute(attributes, "href");
    const char *alt = sg_html_attribute(attributes, "alt");
    if (tag == SG_TAG_HTML && !reader->facts.language) {
        const char *language = sg_html_attribute(attributes, "lang");
        reader->facts.language =
            keep_squeezed(reader, language ? language : sg_html_attribute(attributes, "xml:lang"));
    } else if (tag == SG_TAG_META) {
        read_meta(reader, attributes);
    } else if (tag == SG_TAG_BASE && href && !reader->base) {
        reader->base = sg_url_identity(href, reader->url, NULL);
    } else if (tag == SG_TAG_LINK && href &&
               sg_list_has_word(sg_html_attribute(attributes, "rel"), "canonical")) {
        read_canonical(reader, href);
    } else if (tag == reader->heading_tag && !reader->heading && !reader->in_heading) {
        reader->in_heading = true;
        g_string_truncate(reader->text, 0);
    } else if (tag == SG_TAG_IMG && alt && reader->in_heading) {
        g_string_append_printf(reader->text, " %s ", alt);
    } else if (tag == SG_TAG_SCRIPT && reader->hears_scripts) {
        reader->in_script = true;
        reader->in_json_ld =
            !reader->in_heading &&
            sg_list_has_word(sg_html_attribute(attributes, "type"), "application/ld+json");
        g_string_truncate(reader->text, reader->in_heading ? reader->text->len : 0);
    }
}

static void on_start(void *data, SgTag tag, const char *const *attributes) {
    FactsReader *reader = data;
    size_t before = reader->references->texts->len;
    sg_references_on_start(reader->references, tag, attributes);
    if (reader->references->texts->len > before) {
        Element element = {reader->references->texts->len,
                           tag == SG_TAG_IMG && lacks_alt(attributes)};
        g_array_append_val(reader->elements, element);
    }
    follow_links(reader, tag, attributes);
    read_element(reader, tag, attributes);
}

static bool is_blank(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (!g_ascii_isspace(text[i]))
            return false;
    return true;
}

static void on_text(void *data, const char *text, size_t length) {
    FactsReader *reader = data;
    if (sg_references_on_text(reader->references, text, length))
        return;
    if (reader->in_script ? reader->in_json_ld
                          : reader->in_heading && reader->text->len < LONGEST_TEXT)
        g_string_append_len(reader->text, text, (gssize)length);
    if (reader->in_empty_link && !reader->in_script && !is_blank(text, length))
        name_open_link(reader);
}

static void on_gap(void *data, bool is_block) {
    (void)is_block;
    FactsReader *reader = data;
    if (reader->in_heading)
        g_string_append_c(reader->text, ' ');
}

/* Search engines forgive a CDATA wrapper, and line breaks within strings. */
static void check_json_ld(FactsReader *reader) {
    char *json = g_strstrip(g_strdelimit(reader->text->str, "\t\r\n", ' '));
    char *wrapper = strstr(json, "<![CDATA[");
    size_t flags = JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL;
    if (wrapper && wrapper < json + strcspn(json, "{[")) {
        json = wrapper + strlen("<![CDATA[");
        json += strspn(json, " */");
        flags |= JSON_DISABLE_EOF_CHECK;
    }
    json_error_t error;
    json_auto_t *root = json_loads(json, flags, &error);
    g_autofree char *message = root || !*json ? NULL : g_utf8_make_valid(error.text, -1);
    if (message && !reader->facts.json_ld_error)
        reader->facts.json_ld_error = keep(reader, message);
}

/* Cuts off the sign with which generators end a heading to link to it. */
static char *without_permalink(char *heading) {
    static const char *const signs[] = {"¶", "§", "\u200B", " #"};
    g_strchomp(heading);
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (g_str_has_suffix(heading, signs[i]))
            heading[strlen(heading) - strlen(signs[i])] = '\0';
    return heading;
}

static void on_end(void *data, SgTag tag) {
    FactsReader *reader = data;
    size_t before = reader->references->texts->len;
    sg_references_on_end(reader->references, tag);
    if (reader->references->texts->len > before)
        g_array_append_vals(reader->elements, &(Element){.end = reader->references->texts->len}, 1);
    if (tag == SG_TAG_A) {
        reader->in_empty_link = false;
    } else if (tag == reader->heading_tag && reader->in_heading) {
        reader->heading = keep_squeezed(reader, without_permalink(reader->text->str));
        reader->in_heading = false;
    } else if (tag == SG_TAG_SCRIPT) {
        if (reader->in_json_ld)
            check_json_ld(reader);
        reader->in_script = reader->in_json_ld = false;
    }
}

static void read_headers(FactsReader *reader) {
    const char *headers = reader->input->headers;
    reader->facts.upgrades_requests |= is_upgrade_policy(headers);
    g_auto(GStrv) lines = g_strsplit(strcasestr(headers, "hreflang") ? headers : "", "\n", -1);
    for (char **line = lines; *line; line++)
        if (g_ascii_strncasecmp(*line, "Link:", strlen("Link:")) == 0)
            sg_references_add_link_header(reader->references, *line);
    sg_references_resolve(reader->references, reader->url, NULL);
}

static void keep_uses(FactsReader *reader) {
    const SgReferences *references = reader->references;
    reader->facts.use_count = references->items->len;
    reader->facts.uses = g_new(SgUse, references->items->len);
    const Element *elements = (Element *)reader->elements->data;
    for (guint i = 0, element = 0; i < references->items->len; i++) {
        const SgReference *item = &g_array_index(references->items, SgReference, i);
        guint earlier = element;
        while (element < reader->elements->len && elements[element].end <= item->written)
            element++;
        bool shares_element = i > 0 && element == earlier;
        reader->facts.uses[i] = (SgUse){
            .url = keep(reader, sg_public_url(sg_reference_text(references, item->url))),
            .written = keep(reader, sg_reference_text(references, item->written)),
            .language = keep(reader, sg_reference_text(references, item->language)),
            .type = item->type,
            .is_candidate = item->is_candidate,
            .is_in_css = item->is_in_css,
            .shares_element = shares_element && !item->is_in_css,
            .lacks_alt =
                !shares_element && element < reader->elements->len && elements[element].lacks_alt,
        };
    }
}

static void keep_empty_links(FactsReader *reader, const char *base) {
    g_autoptr(GPtrArray) targets = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (guint i = 0; i < reader->empty_links->len; i++) {
        g_autofree char *url = sg_url_identity(reader->empty_links->pdata[i], base, NULL);
        if (url)
            g_ptr_array_add(targets, (char *)keep(reader, sg_public_url(url)));
    }
    if (targets->len > 0)
        reader->facts.empty_links = (const char **)g_ptr_array_steal(targets, NULL);
}

SgPageFacts sg_page_facts_read(SgHtmlParser *parser, const SgHtmlSource *source,
                               const SgFactsInput *input) {
    /* Many links have a title, so it is asked for only where it may be a link's name. */
    const char *const attributes[] = {SG_REFERENCE_ATTRIBUTES,
                                      "lang",
                                      "xml:lang",
                                      "name",
                                      "content",
                                      "alt",
                                      "role",
                                      "hidden",
                                      "aria-hidden",
                                      "aria-label",
                                      "aria-labelledby",
                                      input->may_have_empty_links ? "title" : NULL,
                                      NULL};
    static const char *const markers[] = {"style", "title", "aria-label", NULL};
    SgHtmlReader html_reader = {
        .tags = {[SG_TAG_HTML] = true,
                 [SG_TAG_BASE] = true,
                 [SG_TAG_META] = true,
                 [SG_TAG_A] = input->may_have_empty_links,
                 [SG_TAG_SVG] = input->may_have_empty_links},
        .attributes = attributes,
        .skips_script_text = !sg_html_may_contain(source, (const char *[]){"ld+json", NULL}, 2),
        .start = on_start,
        .end = on_end,
        .text = on_text,
        .gap = on_gap,
    };
    SgTag heading_tag =
        sg_html_may_contain(source, (const char *[]){"<h1", NULL}, 2) ? SG_TAG_H1 : SG_TAG_H2;
    html_reader.tags[heading_tag] = true;
    html_reader.all_text = heading_tag != SG_TAG_H1;
    sg_references_extend_reader(&html_reader, source);
    if (input->may_have_empty_links)
        html_reader.markers = markers;

    g_autofree char *url = sg_url_with_origin(input->url);
    g_autoptr(SgReferences) references = sg_references_new();
    g_autoptr(GArray) elements = g_array_new(FALSE, FALSE, sizeof(Element));
    g_autoptr(GPtrArray) empty_links = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) text = g_string_new(NULL);
    FactsReader reader = {.input = input,
                          .facts = {.is_read = true},
                          .url = url,
                          .references = references,
                          .elements = elements,
                          .empty_links = empty_links,
                          .text = text,
                          .heading_tag = heading_tag,
                          .hears_scripts = !html_reader.skips_script_text};
    const char *encoding = sg_html_parse(parser, source, &html_reader, &reader);
    on_end(&reader, heading_tag); /* The page may end within one. */
    *(heading_tag == SG_TAG_H1 ? &reader.facts.h1 : &reader.facts.h2) = reader.heading;
    g_autofree char *base = reader.base;
    sg_references_resolve(references, base ? base : url,
                          g_str_has_prefix(encoding, "UTF") ? NULL : encoding);
    read_headers(&reader);
    keep_uses(&reader);
    keep_empty_links(&reader, base ? base : url);
    return reader.facts;
}

void sg_page_facts_clear(SgPageFacts *facts) {
    g_free(facts->uses);
    g_free((void *)facts->empty_links);
}
