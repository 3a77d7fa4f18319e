#include "page/declarations.h"

#include "page/squeeze.h"
#include "page/strings.h"

#include <jansson.h>

enum { LONGEST_NAME = 120 };

typedef struct {
    SgDeclarations found;
    unsigned items;    /* Articles, products and the like. A listing may mark up each teaser. */
    char *section;     /* The first that is named. */
    GPtrArray *crumbs; /* Of the first BreadcrumbList. */
    GString *script;   /* The JSON-LD being read, or NULL. */
} Reading;

/* A new string, or NULL for no text. */
static char *new_name(const char *text) {
    g_autoptr(GString) name = g_string_new(NULL);
    sg_squeeze_append(name, 0, text, text ? strlen(text) : 0);
    return name->len > 0 && sg_squeeze_end(name, 0, LONGEST_NAME) > 0 ? g_strdup(name->str) : NULL;
}

static void note_section(Reading *reading, const char *name) {
    if (!reading->section)
        reading->section = new_name(name);
}

static void declare(Reading *reading, SgPageType type) {
    reading->found.type = MAX(reading->found.type, type);
}

/* `type` is a name or its URL at schema.org, and may be NULL. */
static void note_schema_type(Reading *reading, const char *type) {
    if (!type)
        return;
    const char *name = strrchr(type, '/') ? strrchr(type, '/') + 1 : type;
    if (sg_list_has_word("CollectionPage", name))
        declare(reading, SG_DECLARES_COLLECTION);
    else if (sg_list_has_word("ProfilePage", name))
        declare(reading, SG_DECLARES_PROFILE);
    else if (sg_list_has_word("ContactPage CheckoutPage SearchResultsPage", name))
        declare(reading, SG_DECLARES_UTILITY);
    else
        reading->items += g_str_has_suffix(name, "Article") || g_str_has_suffix(name, "Posting") ||
                          sg_list_has_word("Product Recipe Event Course HowTo QAPage", name);
}

/* JSON-LD may give any property one value or a list of them. */
static size_t count_values(json_t *value) {
    return json_is_array(value) ? json_array_size(value) : value != NULL;
}

static json_t *value_at(json_t *value, size_t index) {
    return json_is_array(value) ? json_array_get(value, index) : value;
}

static void read_breadcrumbs(Reading *reading, json_t *list) {
    json_t *crumbs = json_object_get(list, "itemListElement");
    for (size_t i = 0; i < count_values(crumbs); i++) {
        json_t *crumb = value_at(crumbs, i);
        json_t *named = json_object_get(crumb, "name") ? crumb : json_object_get(crumb, "item");
        char *name = new_name(json_string_value(json_object_get(named, "name")));
        if (name)
            g_ptr_array_add(reading->crumbs, name);
    }
}

/* Only the page's own nodes count, not those that they mention. */
static void read_nodes(Reading *reading, json_t *nodes) {
    for (size_t i = 0; i < count_values(nodes); i++) {
        json_t *node = value_at(nodes, i);
        json_t *types = json_object_get(node, "@type");
        for (size_t k = 0; k < count_values(types); k++) {
            const char *type = json_string_value(value_at(types, k));
            note_schema_type(reading, type);
            if (g_strcmp0(type, "BreadcrumbList") == 0 && reading->crumbs->len == 0)
                read_breadcrumbs(reading, node);
        }
        note_section(reading,
                     json_string_value(value_at(json_object_get(node, "articleSection"), 0)));
        note_section(reading, json_string_value(value_at(json_object_get(node, "category"), 0)));
        read_nodes(reading, json_object_get(node, "@graph"));
        read_nodes(reading, json_object_get(node, "breadcrumb"));
    }
}

static void read_meta(Reading *reading, const char *const *attributes) {
    const char *property = sg_html_attribute(attributes, "property");
    property = property ? property : sg_html_attribute(attributes, "name");
    const char *content = sg_html_attribute(attributes, "content");
    if (sg_list_has_word(property, "article:section") ||
        sg_list_has_word(property, "product:category"))
        note_section(reading, content);
    else if (sg_list_has_word(property, "og:type") && sg_list_has_word(content, "article"))
        declare(reading, SG_DECLARES_OPEN_GRAPH_ARTICLE);
    else if (sg_list_has_word(property, "og:type") && sg_list_has_word(content, "product"))
        declare(reading, SG_DECLARES_CONTENT);
    else if (sg_list_has_word(property, "og:type") && sg_list_has_word(content, "product.group"))
        declare(reading, SG_DECLARES_COLLECTION);
}

static void on_start(void *data, SgTag tag, const char *const *attributes) {
    Reading *reading = data;
    note_schema_type(reading, sg_html_attribute(attributes, "itemtype"));
    const char *rel = sg_html_attribute(attributes, "rel");
    reading->found.has_previous |=
        sg_list_has_word(rel, "prev") || sg_list_has_word(rel, "previous");
    if (tag == SG_TAG_META)
        read_meta(reading, attributes);
    else if (tag == SG_TAG_SCRIPT && !reading->script &&
             sg_list_has_word(sg_html_attribute(attributes, "type"), "application/ld+json"))
        reading->script = g_string_new(NULL);
}

static void on_text(void *data, const char *text, size_t length) {
    Reading *reading = data;
    if (reading->script)
        g_string_append_len(reading->script, text, (gssize)length);
}

static void on_end(void *data, SgTag tag) {
    Reading *reading = data;
    if (tag != SG_TAG_SCRIPT || !reading->script)
        return;
    g_autofree char *script = g_string_free(g_steal_pointer(&reading->script), FALSE);
    /* Authors break lines within strings, which JSON forbids. */
    json_auto_t *root =
        json_loads(g_strdelimit(script, "\t\r\n", ' '), JSON_DISABLE_EOF_CHECK, NULL);
    read_nodes(reading, root);
}

/* The first crumb is the home page, and the last is the page itself. */
static char **trail_of(const Reading *reading) {
    g_autoptr(GStrvBuilder) trail = g_strv_builder_new();
    for (guint i = 1; i + 1 < reading->crumbs->len; i++)
        g_strv_builder_add(trail, reading->crumbs->pdata[i]);
    if (reading->section)
        g_strv_builder_add(trail, reading->section);
    return reading->section || reading->crumbs->len > 2 ? g_strv_builder_end(trail) : NULL;
}

SgDeclarations sg_declarations_read(SgHtmlParser *parser, const SgHtmlSource *source) {
    static const char *const attributes[] = {"property", "name",     "content", "type",
                                             "rel",      "itemtype", NULL};
    static const char *const markers[] = {"rel", "itemtype", NULL};
    static const SgHtmlReader reader = {.tags = {[SG_TAG_META] = true, [SG_TAG_SCRIPT] = true},
                                        .attributes = attributes,
                                        .markers = markers,
                                        .start = on_start,
                                        .end = on_end,
                                        .text = on_text};
    g_autoptr(GPtrArray) crumbs = g_ptr_array_new_with_free_func(g_free);
    Reading reading = {.crumbs = crumbs};
    sg_html_parse(parser, source, &reader, &reading);
    on_end(&reading, SG_TAG_SCRIPT); /* The page may end within one. */
    if (reading.items == 1)
        declare(&reading, SG_DECLARES_CONTENT);
    reading.found.trail = trail_of(&reading);
    g_free(reading.section);
    return reading.found;
}
