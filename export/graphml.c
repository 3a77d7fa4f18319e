#include "export/graphml.h"

#include "export/edge_lines.h"
#include "export/parallel_writer.h"
#include "export/text.h"
#include "export/xml.h"

static void append_key(GString *out, const char *id, const char *name, const char *type) {
    g_string_append_printf(
        out, "  <key id=\"%s\" for=\"node\" attr.name=\"%s\" attr.type=\"%s\"/>\n", id, name, type);
}

/* The id of a key cannot hold all that the name of a column can, so those are numbered. */
static void declare_keys(GString *out, const SgNodeColumns *columns) {
    static const char *const types[] = {
        [SG_INTEGER] = "int", [SG_REAL] = "double", [SG_BOOLEAN] = "boolean", [SG_TEXT] = "string"};
    append_key(out, "label", "label", "string");
    for (unsigned i = 0; i < columns->attributes->len; i++) {
        const SgXmlAttribute *attribute = &g_array_index(columns->attributes, SgXmlAttribute, i);
        g_autofree char *id = g_strdup_printf("d%u", i);
        append_key(out, id, attribute->title,
                   attribute->is_long ? "long" : types[attribute->column->type]);
    }
    const SgColumn *floats[] = {columns->x, columns->y, columns->size};
    for (size_t i = 0; i < G_N_ELEMENTS(floats); i++)
        if (floats[i])
            append_key(out, floats[i]->name, floats[i]->name, "float");
    for (const char *channel = "r\0g\0b\0"; columns->color && *channel; channel += 2)
        append_key(out, channel, channel, "int");
    g_string_append(
        out, "  <key id=\"weight\" for=\"edge\" attr.name=\"weight\" attr.type=\"double\"/>\n");
}

static void append_appearance(GString *out, const SgNodeColumns *columns, uint32_t node) {
    const SgColumn *floats[] = {columns->x, columns->y, columns->size};
    for (size_t i = 0; i < G_N_ELEMENTS(floats); i++) {
        if (!sg_has_value(floats[i], node))
            continue;
        g_string_append(g_string_append(out, "      <data key=\""), floats[i]->name);
        sg_xml_append_float(out, "\">", floats[i], node);
        g_string_append(out, "</data>\n");
    }
    if (sg_has_value(columns->color, node)) {
        unsigned rgb = (unsigned)(int64_t)sg_column_number(columns->color, node);
        g_string_append_printf(out,
                               "      <data key=\"r\">%u</data><data key=\"g\">%u</data>"
                               "<data key=\"b\">%u</data>\n",
                               rgb >> 16 & 0xFF, rgb >> 8 & 0xFF, rgb & 0xFF);
    }
}

static void append_node(GString *out, const SgNodeColumns *columns, uint32_t node) {
    sg_append_integer(g_string_append(out, "    <node id=\"n"), node);
    g_string_append(out, "\">\n");
    const SgColumn *label = sg_node_label(columns, node);
    if (label) {
        sg_xml_append_cell(g_string_append(out, "      <data key=\"label\">"), label, node);
        g_string_append(out, "</data>\n");
    }
    for (unsigned i = 0; i < columns->attributes->len; i++) {
        const SgColumn *column = g_array_index(columns->attributes, SgXmlAttribute, i).column;
        if (!sg_has_value(column, node))
            continue;
        sg_append_integer(g_string_append(out, "      <data key=\"d"), i);
        sg_xml_append_cell(g_string_append(out, "\">"), column, node);
        g_string_append(out, "</data>\n");
    }
    append_appearance(out, columns, node);
    g_string_append(out, "    </node>\n");
}

static void append_nodes(GString *out, uint32_t first, uint32_t end, const void *columns) {
    for (uint32_t node = first; node < end; node++)
        append_node(out, columns, node);
}

#define TEMPLATE_VALUE(value) "</data><data key=\"template\">" value "</data></edge>\n"

void sg_graphml_write(const SgSiteInfo *site, const SgGraph *graph, const SgTable *nodes,
                      const bool *template_edges, unsigned threads, FILE *stream) {
    g_auto(SgNodeColumns) columns = sg_node_columns(nodes);
    g_autoptr(GString) out =
        g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                     "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n  <desc>");
    sg_xml_append_description(out, site);
    g_string_append(out, "</desc>\n");
    declare_keys(out, &columns);
    if (template_edges)
        g_string_append(out, "  <key id=\"template\" for=\"edge\" attr.name=\"template\" "
                             "attr.type=\"boolean\"/>\n");
    g_string_append(out, "  <graph edgedefault=\"directed\">\n");
    sg_write_in_blocks(out, graph->node_count, append_nodes, &columns, threads, stream);
    const SgEdgeLine line = {
        .before_source = "    <edge source=\"n",
        .before_target = "\" target=\"n",
        .before_weight = "\"><data key=\"weight\">",
        .end = template_edges ? TEMPLATE_VALUE("false") : "</data></edge>\n",
        .marks = template_edges,
        .marked_end = TEMPLATE_VALUE("true"),
    };
    sg_write_edge_lines(out, graph, &line, threads, stream);
    g_string_append(out, "  </graph>\n</graphml>\n");
    sg_flush(out, stream);
}
