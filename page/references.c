#include "page/references.h"

#include "page/css_urls.h"
#include "page/scripts.h"
#include "page/strings.h"
#include "page/url/url.h"
#include "page/url/url_identity.h"

#include <stdlib.h>

static const char spaces[] = " \t\r\n\f";

SgReferences *sg_references_new(void) {
    SgReferences *references = g_new(SgReferences, 1);
    *references = (SgReferences){g_array_new(FALSE, FALSE, sizeof(SgReference)),
                                 g_string_append_c(g_string_sized_new(512), '\0'), NULL};
    return references;
}

void sg_references_free(SgReferences *references) {
    if (!references)
        return;
    g_array_unref(references->items);
    g_string_free(references->texts, TRUE);
    if (references->style)
        g_string_free(references->style, TRUE);
    g_free(references);
}

static uint32_t keep(SgReferences *references, const char *text, size_t length) {
    uint32_t offset = (uint32_t)references->texts->len;
    g_string_append_c(g_string_append_len(references->texts, text, (gssize)length), '\0');
    return offset;
}

/* Braces mark a placeholder that a script fills in, as in "{{ image }}" or "a-{width}.jpg". */
static void add_span(SgReferences *references, const char *text, size_t length, SgReference like) {
    if (length == 0 || *text == '#' || g_ascii_strncasecmp(text, "data:", strlen("data:")) == 0 ||
        memchr(text, '{', length))
        return;
    like.written = keep(references, text, length);
    g_array_append_val(references->items, like);
}

static void add(SgReferences *references, const char *text, SgReference like) {
    text = text ? text + strspn(text, spaces) : "";
    add_span(references, text, strlen(text), like);
}

/* "a.jpg 480w, b,c.jpg 2x": a comma ends a candidate only after its URL. */
static void add_srcset(SgReferences *references, const char *at) {
    while (at && *(at += strspn(at, ", \t\r\n\f"))) {
        size_t length = strcspn(at, spaces), kept = length;
        while (at[kept - 1] == ',')
            kept--;
        add_span(references, at, kept,
                 (SgReference){.type = SG_REFERENCE_IMAGE, .is_candidate = true});
        at = kept < length ? at + length : strchr(at + length, ',');
    }
}

/* Such an image counts a visit or starts a job, and its address often differs on every page. */
static bool is_tracking_pixel(const char *const *attributes) {
    const char *width = sg_html_attribute(attributes, "width");
    return width && g_ascii_isdigit(*width) && strtol(width, NULL, 10) <= 2 && !strchr(width, '%');
}

/* The other names are those of the common libraries for lazy loading. */
static void add_sources(SgReferences *references, const char *const *attributes,
                        SgReferenceType type) {
    static const char *const singles[] = {"data-src", "data-lazy-src", "data-original", "src"};
    static const char *const sets[] = {"srcset", "data-srcset", "data-lazy-srcset"};
    SgReference like = {.type = type};
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++)
        like.is_candidate |= sg_html_attribute(attributes, sets[i]) != NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(singles); i++)
        add(references, sg_html_attribute(attributes, singles[i]), like);
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++)
        add_srcset(references, sg_html_attribute(attributes, sets[i]));
}

static void add_alternate(SgReferences *references, const char *href, const char *language) {
    add(references, href,
        (SgReference){.type = SG_REFERENCE_ALTERNATE,
                      .language = keep(references, language, strlen(language))});
}

static void add_link_element(SgReferences *references, const char *const *attributes) {
    static const struct {
        const char *relation;
        const char *preloaded_as;
        SgReferenceType type;
    } kinds[] = {
        {"stylesheet", "style", SG_REFERENCE_STYLE},
        {"modulepreload", "script", SG_REFERENCE_SCRIPT},
        {"icon", NULL, SG_REFERENCE_ICON},
        {"apple-touch-icon", NULL, SG_REFERENCE_ICON},
        {NULL, "image", SG_REFERENCE_IMAGE},
        {NULL, "font", SG_REFERENCE_FONT},
    };
    const char *rel = sg_html_attribute(attributes, "rel");
    const char *href = sg_html_attribute(attributes, "href");
    const char *as = sg_list_has_word(rel, "preload") ? sg_html_attribute(attributes, "as") : NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if ((kinds[i].relation && sg_list_has_word(rel, kinds[i].relation)) ||
            (kinds[i].preloaded_as && sg_list_has_word(as, kinds[i].preloaded_as))) {
            add(references, href, (SgReference){.type = kinds[i].type});
            return;
        }
    }
    /* With another type it is a feed in that language. */
    const char *language = sg_html_attribute(attributes, "hreflang");
    const char *type = sg_html_attribute(attributes, "type");
    if (language && sg_list_has_word(rel, "alternate") && (!type || strcasestr(type, "html")))
        add_alternate(references, href, language);
}

void sg_references_extend_reader(SgHtmlReader *reader, const SgHtmlSource *source) {
    static const SgTag tags[] = {SG_TAG_AUDIO, SG_TAG_EMBED,  SG_TAG_IMG,
                                 SG_TAG_LINK,  SG_TAG_SCRIPT, SG_TAG_SOURCE,
                                 SG_TAG_STYLE, SG_TAG_TRACK,  SG_TAG_VIDEO};
    static const char *const markers[] = {"style", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(tags); i++)
        reader->tags[tags[i]] = true;
    /* Looking at the style of every element is slow, and most pages have no address in any. */
    bool may_have_urls = sg_html_may_contain(source, (const char *[]){"url(", NULL}, 3);
    reader->markers = may_have_urls ? markers : NULL;
}

void sg_references_on_start(SgReferences *references, SgTag tag, const char *const *attributes) {
    const char *style = sg_html_attribute(attributes, "style");
    if (tag == SG_TAG_IMG && !is_tracking_pixel(attributes)) {
        add_sources(references, attributes, SG_REFERENCE_IMAGE);
    } else if (tag == SG_TAG_SOURCE || tag == SG_TAG_VIDEO || tag == SG_TAG_AUDIO ||
               tag == SG_TAG_TRACK || tag == SG_TAG_EMBED) {
        add_sources(references, attributes, SG_REFERENCE_MEDIA);
        add(references, sg_html_attribute(attributes, "poster"),
            (SgReference){.type = SG_REFERENCE_IMAGE});
    } else if (tag == SG_TAG_SCRIPT && sg_script_is_code(attributes)) {
        add(references, sg_html_attribute(attributes, "src"),
            (SgReference){.type = SG_REFERENCE_SCRIPT});
    } else if (tag == SG_TAG_LINK) {
        add_link_element(references, attributes);
    } else if (tag == SG_TAG_STYLE && !references->style) {
        references->style = g_string_new(NULL);
    }
    if (style && strchr(style, '('))
        sg_references_add_css(references, style);
}

bool sg_references_on_text(SgReferences *references, const char *text, size_t length) {
    if (references->style)
        g_string_append_len(references->style, text, (gssize)length);
    return references->style;
}

void sg_references_on_end(SgReferences *references, SgTag tag) {
    if (tag != SG_TAG_STYLE || !references->style)
        return;
    g_autofree char *css = g_string_free(g_steal_pointer(&references->style), FALSE);
    sg_references_add_css(references, css);
}

SgReferenceType sg_type_of_css_url(const char *url) {
    const char *end = url + strcspn(url, "?#");
    const char *dot = memrchr(url, '.', (size_t)(end - url));
    g_autofree char *extension = dot ? g_strndup(dot + 1, (size_t)(end - dot - 1)) : NULL;
    return extension && sg_list_has_word("woff woff2 ttf otf eot", extension) ? SG_REFERENCE_FONT
                                                                              : SG_REFERENCE_IMAGE;
}

static void add_css_url(void *references, const char *reference, bool is_import) {
    add(references, reference,
        (SgReference){.type = is_import ? SG_REFERENCE_STYLE : sg_type_of_css_url(reference),
                      .is_in_css = !is_import});
}

void sg_references_add_css(SgReferences *references, const char *css) {
    sg_css_visit_urls(css, add_css_url, references);
}

/* The value of a parameter among those of one link, as a new string; or NULL. */
static char *link_parameter(char **parameters, const char *name) {
    for (; *parameters; parameters++) {
        g_auto(GStrv) pair = g_strsplit(*parameters, "=", 2);
        if (pair[0] && pair[1] && g_ascii_strcasecmp(g_strstrip(pair[0]), name) == 0)
            return g_strdup(g_strstrip(g_strdelimit(pair[1], "\",", ' ')));
    }
    return NULL;
}

void sg_references_add_link_header(SgReferences *references, const char *header) {
    if (!strcasestr(header, "hreflang") || !g_utf8_validate(header, -1, NULL))
        return;
    g_auto(GStrv) links = g_strsplit(header, "<", -1);
    for (char **link = links + 1; *link; link++) {
        char *end = strchr(*link, '>');
        if (!end)
            continue;
        *end = '\0';
        g_auto(GStrv) parameters = g_strsplit(end + 1, ";", -1);
        g_autofree char *rel = link_parameter(parameters, "rel");
        g_autofree char *language = link_parameter(parameters, "hreflang");
        if (language && sg_list_has_word(rel, "alternate"))
            add_alternate(references, *link, language);
    }
}

/* The user's rules for the URLs of pages do not apply: an image may well need its query. */
void sg_references_resolve(SgReferences *references, const char *base, const char *encoding) {
    sg_references_on_end(references, SG_TAG_STYLE); /* The page may end within one. */
    g_autoptr(GString) url = g_string_sized_new(256);
    SgReference *items = (SgReference *)references->items->data;
    guint kept = 0;
    for (guint i = 0; i < references->items->len; i++) {
        SgReference item = items[i];
        if (!item.url &&
            sg_url_resolve(url, sg_reference_text(references, item.written), base, encoding)) {
            sg_url_identify(url, NULL);
            item.url = keep(references, url->str, url->len);
        }
        if (item.url)
            items[kept++] = item;
    }
    g_array_set_size(references->items, kept);
}
