#include "page/declarations.h"

#include "page/squeeze.h"
#include "page/strings.h"

#include <jansson.h>

enum { MAX_NAME_LENGTH = 120 };

typedef struct {
    SgDeclarations found;
    unsigned items;    /* Articles, products and the like. A listing may mark up each teaser. */
    char *section;     /* The first that is named. */
    GPtrArray *crumbs; /* Of the first BreadcrumbList. */
    GString *script;   /* The JSON-LD being read, or NULL. */
} DeclarationReader;

/* A new string, or NULL for no text. */
static char *new_name(const char *text) {
    g_autoptr(GString) name = g_string_new(NULL);
    sg_squeeze_append(name, 0, text, text ? strlen(text) : 0);
    return name->len > 0 && sg_squeeze_end(name, 0, MAX_NAME_LENGTH) > 0 ? g_strdup(name->str)
                                                                         : NULL;
}

static void note_section(DeclarationReader *state, const char *name) {
    if (!state->section)
        state->section = new_name(name);
}

static void declare(DeclarationReader *state, SgPageType type) {
    state->found.type = MAX(state->found.type, type);
}

/* `type` is a name or its URL at schema.org, and may be NULL. */
static void note_schema_type(DeclarationReader *state, const char *type) {
    if (!type)
        return;
    const char *name = strrchr(type, '/') ? strrchr(type, '/') + 1 : type;
    if (sg_list_has_word("CollectionPage", name))
        declare(state, SG_DECLARES_COLLECTION);
    else if (sg_list_has_word("ProfilePage", name))
        declare(state, SG_DECLARES_PROFILE);
    else if (sg_list_has_word("ContactPage CheckoutPage SearchResultsPage", name))
        declare(state, SG_DECLARES_UTILITY);
    else
        state->items += g_str_has_suffix(name, "Article") || g_str_has_suffix(name, "Posting") ||
                        sg_list_has_word("Product Recipe Event Course HowTo QAPage", name);
}

/* JSON-LD may give any property one value or a list of them. */
static size_t count_values(json_t *value) {
    return json_is_array(value) ? json_array_size(value) : value != NULL;
}

static json_t *value_at(json_t *value, size_t index) {
    return json_is_array(value) ? json_array_get(value, index) : value;
}

static void read_breadcrumbs(DeclarationReader *state, json_t *list) {
    json_t *crumbs = json_object_get(list, "itemListElement");
    for (size_t i = 0; i < count_values(crumbs); i++) {
        json_t *crumb = value_at(crumbs, i);
        json_t *named = json_object_get(crumb, "name") ? crumb : json_object_get(crumb, "item");
        char *name = new_name(json_string_value(json_object_get(named, "name")));
        if (name)
            g_ptr_array_add(state->crumbs, name);
    }
}

/* Only the page's own nodes count, not those that they mention. */
static void read_nodes(DeclarationReader *state, json_t *nodes) {
    for (size_t i = 0; i < count_values(nodes); i++) {
        json_t *node = value_at(nodes, i);
        json_t *types = json_object_get(node, "@type");
        for (size_t k = 0; k < count_values(types); k++) {
            const char *type = json_string_value(value_at(types, k));
            note_schema_type(state, type);
            if (g_strcmp0(type, "BreadcrumbList") == 0 && state->crumbs->len == 0)
                read_breadcrumbs(state, node);
        }
        note_section(state,
                     json_string_value(value_at(json_object_get(node, "articleSection"), 0)));
        note_section(state, json_string_value(value_at(json_object_get(node, "category"), 0)));
        read_nodes(state, json_object_get(node, "@graph"));
        read_nodes(state, json_object_get(node, "breadcrumb"));
    }
}

static void read_meta(DeclarationReader *state, const char *const *attributes) {
    const char *property = sg_html_attribute(attributes, "property");
    property = property ? property : sg_html_attribute(attributes, "name");
    const char *content = sg_html_attribute(attributes, "content");
    if (sg_list_has_word(property, "article:section") ||
        sg_list_has_word(property, "product:category"))
        note_section(state, content);
    else if (sg_list_has_word(property, "og:type") && sg_list_has_word(content, "article"))
        declare(state, SG_DECLARES_OPEN_GRAPH_ARTICLE);
    else if (sg_list_has_word(property, "og:type") && sg_list_has_word(content, "product"))
        declare(state, SG_DECLARES_CONTENT);
    else if (sg_list_has_word(property, "og:type") && sg_list_has_word(content, "product.group"))
        declare(state, SG_DECLARES_COLLECTION);
}

static void on_start(void *data, SgTag tag, const char *const *attributes) {
    DeclarationReader *state = data;
    note_schema_type(state, sg_html_attribute(attributes, "itemtype"));
    const char *rel = sg_html_attribute(attributes, "rel");
    state->found.has_previous |= sg_list_has_word(rel, "prev") || sg_list_has_word(rel, "previous");
    if (tag == SG_TAG_META)
        read_meta(state, attributes);
    else if (tag == SG_TAG_SCRIPT && !state->script &&
             sg_list_has_word(sg_html_attribute(attributes, "type"), "application/ld+json"))
        state->script = g_string_new(NULL);
}

static void on_text(void *data, const char *text, size_t length) {
    DeclarationReader *state = data;
    if (state->script)
        g_string_append_len(state->script, text, (gssize)length);
}

static void on_end(void *data, SgTag tag) {
    DeclarationReader *state = data;
    if (tag != SG_TAG_SCRIPT || !state->script)
        return;
    g_autofree char *script = g_string_free(g_steal_pointer(&state->script), FALSE);
    /* Authors break lines within strings, which JSON forbids. */
    json_auto_t *root =
        json_loads(g_strdelimit(script, "\t\r\n", ' '), JSON_DISABLE_EOF_CHECK, NULL);
    read_nodes(state, root);
}

/* The first crumb is the home page, and the last is the page itself. */
static char **trail_of(const DeclarationReader *state) {
    g_autoptr(GStrvBuilder) trail = g_strv_builder_new();
    for (guint i = 1; i + 1 < state->crumbs->len; i++)
        g_strv_builder_add(trail, state->crumbs->pdata[i]);
    if (state->section)
        g_strv_builder_add(trail, state->section);
    return state->section || state->crumbs->len > 2 ? g_strv_builder_end(trail) : NULL;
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
    DeclarationReader state = {.crumbs = crumbs};
    sg_html_parse(parser, source, &reader, &state);
    on_end(&state, SG_TAG_SCRIPT); /* The page may end within one. */
    if (state.items == 1)
        declare(&state, SG_DECLARES_CONTENT);
    state.found.trail = trail_of(&state);
    g_free(state.section);
    return state.found;
}
