/* GEXF and GraphML, which differ mainly in the names of their elements. igraph's GraphML reader
 * holds every attribute in memory, and whether it loads entities depends on how it was built. */
#include "graph/incomplete_note.h"
#include "graph/readers/formats.h"
#include "graph/readers/xml.h"

#include <string.h>

/* A role that only edges have. */
enum { ROLE_WEIGHT = SG_ATTRIBUTE_COUNT };

typedef struct {
    SgDraft *draft;
    GHashTable *node_roles; /* By the id of an attribute. */
    GHashTable *edge_roles;
    bool declares_for_edges; /* In GEXF. */
    unsigned role;           /* Of the key or data element that is open, in GraphML. */
    bool is_directed;
    double default_weight;

    uint32_t node; /* The one that is open, or SG_NONE. */
    bool in_edge;
    SgDraftEdge edge;
    bool edge_is_directed;
    double weight;
} Reader;

static bool is(const char *text, const char *word) {
    return text && text[0] == word[0] && strcmp(text, word) == 0;
}

static uint32_t node_named_by(SgXml *xml, Reader *reader, const char *attribute) {
    const char *id = sg_xml_attribute(xml, attribute);
    if (id && *id)
        return sg_draft_node(reader->draft, id);
    sg_xml_fail(xml, "the attribute '%s' is missing or empty", attribute);
    return SG_NONE;
}

static void start_edge(SgXml *xml, Reader *reader) {
    reader->edge.source = node_named_by(xml, reader, "source");
    reader->edge.target = node_named_by(xml, reader, "target");
    reader->edge_is_directed = reader->is_directed;
    reader->weight = reader->default_weight;
    reader->in_edge = true;
}

static void declare(GHashTable *roles, const char *id, unsigned role) {
    if (id)
        g_hash_table_insert(roles, g_strdup(id), GUINT_TO_POINTER(role));
}

static unsigned edge_role_of(const char *name) {
    return name && g_ascii_strcasecmp(name, "weight") == 0 ? ROLE_WEIGHT : SG_ATTRIBUTE_NONE;
}

static unsigned role_of_id(const Reader *reader, const char *id) {
    GHashTable *roles = reader->in_edge ? reader->edge_roles : reader->node_roles;
    return id ? GPOINTER_TO_UINT(g_hash_table_lookup(roles, id)) : SG_ATTRIBUTE_NONE;
}

static void set_value(SgXml *xml, Reader *reader, unsigned role, const char *value) {
    if (!value || role == SG_ATTRIBUTE_NONE)
        return;
    if (role == ROLE_WEIGHT && !sg_parse_number(value, &reader->weight))
        sg_xml_fail(xml, "the weight '%.40s' is not a number", value);
    else if (role != ROLE_WEIGHT && reader->node != SG_NONE)
        sg_draft_describe(reader->draft, reader->node, (SgAttribute)role, value);
}

static bool is_description(const char *name) {
    return is(name, "description") || is(name, "desc");
}

static void end_element(Reader *reader, const char *name, const char *text) {
    if (is(name, "edge")) {
        reader->edge.weight = sg_draft_weight(reader->draft, reader->weight);
        sg_draft_add_edge(reader->draft, &reader->edge, reader->edge_is_directed);
        reader->in_edge = false;
    } else if (is(name, "node")) {
        reader->node = SG_NONE;
    } else if (is_description(name) && !reader->draft->incomplete) {
        const char *remark = strstr(text, SG_INCOMPLETE_NOTE);
        reader->draft->incomplete = remark ? g_strdup(remark + strlen(SG_INCOMPLETE_NOTE)) : NULL;
    }
}

static void start_gexf(SgXml *xml, const char *name, void *data) {
    Reader *reader = data;
    if (is(name, "edge")) {
        start_edge(xml, reader);
        const char *type = sg_xml_attribute(xml, "type");
        reader->edge_is_directed = type ? is(type, "directed") : reader->is_directed;
        set_value(xml, reader, ROLE_WEIGHT, sg_xml_attribute(xml, "weight"));
    } else if (is(name, "attvalue")) {
        const char *id = sg_xml_attribute(xml, "for");
        unsigned role = role_of_id(reader, id ? id : sg_xml_attribute(xml, "id"));
        set_value(xml, reader, role, role ? sg_xml_attribute(xml, "value") : NULL);
    } else if (is(name, "node")) {
        reader->node = node_named_by(xml, reader, "id");
        set_value(xml, reader, SG_ATTRIBUTE_LABEL, sg_xml_attribute(xml, "label"));
    } else if (is(name, "attributes")) {
        reader->declares_for_edges = is(sg_xml_attribute(xml, "class"), "edge");
    } else if (is(name, "attribute")) {
        const char *title = sg_xml_attribute(xml, "title");
        const char *id = sg_xml_attribute(xml, "id");
        if (reader->declares_for_edges)
            declare(reader->edge_roles, id, edge_role_of(title));
        else
            declare(reader->node_roles, id, sg_attribute_of(title));
    } else if (is(name, "graph")) {
        reader->is_directed = is(sg_xml_attribute(xml, "defaultedgetype"), "directed");
    } else if (is_description(name)) {
        sg_xml_keep_text(xml);
    }
}

static void end_gexf(SgXml *xml, const char *name, const char *text, void *data) {
    (void)xml;
    end_element(data, name, text);
}

static void declare_key(SgXml *xml, Reader *reader) {
    const char *id = sg_xml_attribute(xml, "id");
    const char *name = sg_xml_attribute(xml, "attr.name");
    const char *owner = sg_xml_attribute(xml, "for");
    name = name ? name : id;
    reader->role = is(owner, "node") || is(owner, "graph") ? SG_ATTRIBUTE_NONE : edge_role_of(name);
    if (reader->role)
        declare(reader->edge_roles, id, reader->role);
    else if (!is(owner, "edge"))
        declare(reader->node_roles, id, sg_attribute_of(name));
}

static void start_graphml(SgXml *xml, const char *name, void *data) {
    Reader *reader = data;
    if (is(name, "data")) {
        reader->role = role_of_id(reader, sg_xml_attribute(xml, "key"));
        if (reader->role)
            sg_xml_keep_text(xml);
    } else if (is(name, "edge")) {
        start_edge(xml, reader);
        const char *directed = sg_xml_attribute(xml, "directed");
        if (directed)
            reader->edge_is_directed = is(directed, "true") || is(directed, "1");
    } else if (is(name, "node")) {
        reader->node = node_named_by(xml, reader, "id");
    } else if (is(name, "key")) {
        declare_key(xml, reader);
    } else if (is(name, "graph")) {
        reader->is_directed = !is(sg_xml_attribute(xml, "edgedefault"), "undirected");
    } else if (is(name, "hyperedge")) {
        sg_xml_fail(xml, "a hyperedge is not a link between two pages; replace it with edges");
    } else if (is(name, "default") || is(name, "NodeLabel") || is_description(name)) {
        sg_xml_keep_text(xml);
    }
}

static void end_graphml(SgXml *xml, const char *name, const char *text, void *data) {
    Reader *reader = data;
    if (is(name, "data")) {
        set_value(xml, reader, reader->role, text);
    } else if (is(name, "default") && reader->role == ROLE_WEIGHT) {
        set_value(xml, reader, ROLE_WEIGHT, text);
        reader->default_weight = reader->weight;
    } else if (is(name, "NodeLabel")) { /* yEd's. */
        set_value(xml, reader, SG_ATTRIBUTE_LABEL, text);
    } else {
        end_element(reader, name, text);
    }
}

static bool read_with(const SgXmlHandlers *handlers, SgInput *input, SgDraft *draft,
                      GError **error) {
    g_autoptr(GHashTable) node_roles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) edge_roles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reader reader = {draft, node_roles, edge_roles, .default_weight = 1, .node = SG_NONE};
    return sg_xml_read(input, handlers, &reader, error);
}

bool sg_read_gexf(SgInput *input, SgDraft *draft, GError **error) {
    return read_with(&(SgXmlHandlers){start_gexf, end_gexf}, input, draft, error);
}

bool sg_read_graphml(SgInput *input, SgDraft *draft, GError **error) {
    return read_with(&(SgXmlHandlers){start_graphml, end_graphml}, input, draft, error);
}
