#include "export/gexf.h"

#include "export/edge_lines.h"
#include "export/parallel_writer.h"
#include "export/text.h"
#include "export/xml.h"

const char *const sg_gexf_version_names[] = {[SG_GEXF_1_3] = "1.3", [SG_GEXF_1_2] = "1.2", NULL};

static const char *const namespaces[] = {
    [SG_GEXF_1_3] = "http://gexf.net/1.3",
    [SG_GEXF_1_2] = "http://www.gexf.net/1.2draft",
};

static void append_meta(GString *out, const SgSiteInfo *site) {
    g_autoptr(GDateTime) time = site->time ? g_date_time_new_from_iso8601(site->time, NULL) : NULL;
    g_string_append(out, "  <meta");
    if (time)
        g_string_append_printf(out, " lastmodifieddate=\"%04d-%02d-%02d\"",
                               g_date_time_get_year(time), g_date_time_get_month(time),
                               g_date_time_get_day_of_month(time));
    g_string_append(out, ">\n    <creator>sitegraph " SG_VERSION "</creator>\n    <description>");
    sg_xml_append_description(out, site);
    g_string_append(out, "</description>\n  </meta>\n");
}

/* GEXF 1.2 spells lists in another way, so there they stay strings. */
static void declare_attributes(GString *out, const GArray *attributes, SgGexfVersion version) {
    static const char *const types[] = {
        [SG_INTEGER] = "integer",
        [SG_REAL] = "double",
        [SG_BOOLEAN] = "boolean",
        [SG_TEXT] = "string", /* URLs too: Gephi drops a column of anyURI. */
    };
    g_string_append(out, "    <attributes class=\"node\" mode=\"static\">\n");
    for (size_t i = 0; i < attributes->len; i++) {
        const SgXmlAttribute *attribute = &g_array_index(attributes, SgXmlAttribute, i);
        const char *type = attribute->is_long ? "long" : types[attribute->column->type];
        if (attribute->column->is_list && version == SG_GEXF_1_3)
            type = "liststring";
        g_string_append_printf(out, "      <attribute id=\"%s\" title=\"%s\" type=\"%s\"/>\n",
                               attribute->id, attribute->title, type);
    }
    g_string_append(out, "    </attributes>\n");
}

/* A null is left out: "nan" would abort Gephi's import. */
static void append_attvalues(GString *out, const GArray *attributes, size_t row) {
    g_string_append(out, "        <attvalues>\n");
    for (size_t i = 0; i < attributes->len; i++) {
        const SgXmlAttribute *attribute = &g_array_index(attributes, SgXmlAttribute, i);
        if (!sg_has_value(attribute->column, row))
            continue;
        g_string_append(g_string_append(out, "          <attvalue for=\""), attribute->id);
        g_string_append(out, "\" value=\"");
        sg_xml_append_cell(out, attribute->column, row);
        g_string_append(out, "\"/>\n");
    }
    g_string_append(out, "        </attvalues>\n");
}

static void append_viz(GString *out, const SgNodeColumns *columns, size_t row) {
    if (sg_has_value(columns->color, row)) {
        unsigned rgb = (unsigned)(int64_t)sg_column_number(columns->color, row);
        g_string_append_printf(out, "        <viz:color r=\"%u\" g=\"%u\" b=\"%u\"/>\n",
                               rgb >> 16 & 0xFF, rgb >> 8 & 0xFF, rgb & 0xFF);
    }
    if (sg_has_value(columns->x, row) && sg_has_value(columns->y, row)) {
        sg_xml_append_float(out, "        <viz:position x=\"", columns->x, row);
        sg_xml_append_float(out, "\" y=\"", columns->y, row);
        g_string_append(out, "\" z=\"0\"/>\n");
    }
    if (sg_has_value(columns->size, row)) {
        sg_xml_append_float(out, "        <viz:size value=\"", columns->size, row);
        g_string_append(out, "\"/>\n");
    }
}

static void append_node(GString *out, const SgNodeColumns *columns, uint32_t node) {
    const SgColumn *label = sg_node_label(columns, node);
    g_string_append(out, "      <node id=\"");
    sg_append_integer(out, node);
    if (label) {
        g_string_append(out, "\" label=\"");
        sg_xml_append_cell(out, label, node);
    }
    g_string_append(out, "\">\n");
    append_attvalues(out, columns->attributes, node);
    append_viz(out, columns, node);
    g_string_append(out, "      </node>\n");
}

static void append_nodes(GString *out, uint32_t first, uint32_t end, const void *columns) {
    for (uint32_t node = first; node < end; node++)
        append_node(out, columns, node);
}

static void write_nodes(GString *out, const SgGraph *graph, const SgTable *nodes, unsigned threads,
                        FILE *stream, SgGexfVersion version) {
    g_auto(SgNodeColumns) columns = sg_node_columns(nodes);
    declare_attributes(out, columns.attributes, version);
    g_string_append_printf(out, "    <nodes count=\"%u\">\n", graph->node_count);
    sg_write_in_blocks(out, graph->node_count, append_nodes, &columns, threads, stream);
    g_string_append(out, "    </nodes>\n");
}

#define TEMPLATE_VALUE(value)                                                                      \
    "\"><attvalues><attvalue for=\"template\" value=\"" value "\"/></attvalues></edge>\n"

static void write_edges(GString *out, const SgGraph *graph, const bool *template_edges,
                        unsigned threads, FILE *stream) {
    g_string_append_printf(out, "    <edges count=\"%u\">\n", graph->edge_count);
    const SgEdgeLine line = {
        .before_number = "      <edge id=\"",
        .before_source = "\" source=\"",
        .before_target = "\" target=\"",
        .before_weight = "\" weight=\"",
        .end = template_edges ? TEMPLATE_VALUE("false") : "\"/>\n",
        .marks = template_edges,
        .marked_end = TEMPLATE_VALUE("true"),
        .min_weight = 1, /* Gephi drops an edge of weight 0. */
    };
    sg_write_edge_lines(out, graph, &line, threads, stream);
    g_string_append(out, "    </edges>\n");
}

void sg_gexf_write(const SgSiteInfo *site, const SgGraph *graph, const SgTable *nodes,
                   const bool *template_edges, SgGexfVersion version, unsigned threads,
                   FILE *stream) {
    g_autoptr(GString) out = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    g_string_append_printf(out, "<gexf xmlns=\"%s\" xmlns:viz=\"%s/viz\" version=\"%s\">\n",
                           namespaces[version], namespaces[version],
                           sg_gexf_version_names[version]);
    append_meta(out, site);
    g_string_append(out, "  <graph defaultedgetype=\"directed\" mode=\"static\">\n");
    if (template_edges)
        g_string_append(out,
                        "    <attributes class=\"edge\" mode=\"static\">\n"
                        "      <attribute id=\"template\" title=\"template\" type=\"boolean\"/>\n"
                        "    </attributes>\n");
    write_nodes(out, graph, nodes, threads, stream, version);
    write_edges(out, graph, template_edges, threads, stream);
    g_string_append(out, "  </graph>\n</gexf>\n");
    sg_flush(out, stream);
}
