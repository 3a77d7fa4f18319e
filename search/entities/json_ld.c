#include "search/entities/json_ld.h"

#include <jansson.h>

enum { GAP_BETWEEN_SCRIPTS = 1000 };

typedef struct {
    SgContactText *text;
    uint32_t position;
} Walk;

static void read_node(Walk *walk, json_t *node);

static void add_mark(Walk *walk, SgMarkKind kind, const char *value) {
    SgMark added = {kind, walk->position, walk->position + 1,
                    g_string_chunk_insert(walk->text->values, value)};
    g_array_append_val(walk->text->marks, added);
    walk->position++;
}

static void read_property(Walk *walk, SgMarkKind kind, json_t *value) {
    if (json_is_string(value)) {
        add_mark(walk, kind, json_string_value(value));
    } else if (json_is_integer(value)) {
        g_autofree char *digits = g_strdup_printf("%lld", json_integer_value(value));
        add_mark(walk, kind, digits);
    } else if (json_is_object(value)) {
        read_node(walk, value);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        read_property(walk, kind, json_array_get(value, i));
}

static void read_node(Walk *walk, json_t *node) {
    static const SgMarkKind order[] = {SG_MARK_ADDRESS, SG_MARK_STREET,   SG_MARK_TOWN,
                                       SG_MARK_REGION,  SG_MARK_POSTCODE, SG_MARK_PHONE,
                                       SG_MARK_FAX,     SG_MARK_EMAIL};
    for (size_t i = 0; i < json_array_size(node); i++)
        read_node(walk, json_array_get(node, i));
    if (!json_is_object(node))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++)
        read_property(walk, order[i], json_object_get(node, sg_mark_properties[order[i]]));
    const char *key;
    json_t *value;
    json_object_foreach(node, key, value) {
        if (sg_mark_of_property(key) == SG_MARK_KIND_COUNT)
            read_node(walk, value);
    }
}

void sg_json_ld_mark(SgContactText *text) {
    Walk walk = {text, (uint32_t)text->lines->len};
    for (guint i = 0; i < text->json_ld->len; i++) {
        /* Authors break lines within strings, which JSON forbids. */
        const char *script = g_strdelimit(text->json_ld->pdata[i], "\t\r\n", ' ');
        json_auto_t *root = json_loads(script, JSON_DISABLE_EOF_CHECK, NULL);
        walk.position += GAP_BETWEEN_SCRIPTS;
        read_node(&walk, root);
    }
}
