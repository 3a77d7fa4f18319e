#include "export/plain_graphs.h"

#include "export/edge_lines.h"
#include "export/text.h"
#include "graph/address.h"

#include <string.h>

enum {
    MAX_MATRIX_COMMENT_LENGTH = 1000, /* The format allows lines of 1,024 bytes. */
    MAX_DOT_LABEL_LENGTH = 200,       /* In characters. */
    MAX_DOT_URL_LENGTH = 2000,        /* Escaped, it stays within the 16 KiB that Graphviz reads. */
};

static const SgEdgeLine numbers_from_1 = {"", " ", " ", "\n", .first_node = 1};

void sg_matrix_market_write(const SgGraph *graph, const SgTable *nodes, unsigned threads,
                            FILE *stream) {
    const SgCell *urls = sg_table_cells(nodes, "url");
    g_autoptr(GString) out = g_string_new("%%MatrixMarket matrix coordinate integer general\n");
    for (uint32_t node = 0; node < graph->node_count; node++) {
        if (strlen(urls[node].text) > MAX_MATRIX_COMMENT_LENGTH)
            continue;
        sg_append_integer(g_string_append(out, "% node "), node + 1);
        sg_append_printable(g_string_append_c(out, ' '), urls[node].text);
        g_string_append_c(out, '\n');
        sg_flush_if_full(out, stream);
    }
    g_string_append_printf(out, "%u %u %u\n", graph->node_count, graph->node_count,
                           graph->edge_count);
    sg_write_edge_lines(out, graph, &numbers_from_1, threads, stream);
    sg_flush(out, stream);
}

/* One line between quotes. Pajek has no other escape than a character reference. */
static void append_pajek_label(GString *out, const char *text) {
    g_autoptr(GString) label = g_string_new(NULL);
    sg_append_printable(label, text);
    if (strpbrk(label->str, "&\"\\")) {
        g_string_replace(label, "&#", "&#38;#", 0);
        g_string_replace(label, "\"", "&#34;", 0);
        g_string_replace(label, "\\", "&#92;", 0);
    }
    g_string_append_c(g_string_append(g_string_append_c(out, '"'), label->str), '"');
}

void sg_pajek_write(const SgGraph *graph, const SgTable *nodes, unsigned threads, FILE *stream) {
    const SgCell *urls = sg_table_cells(nodes, "url");
    g_autoptr(GString) out = g_string_new(NULL);
    g_string_append_printf(out, "*Vertices %u\n", graph->node_count);
    for (uint32_t node = 0; node < graph->node_count; node++) {
        sg_append_integer(out, node + 1);
        append_pajek_label(g_string_append_c(out, ' '), urls[node].text);
        g_string_append_c(out, '\n');
        sg_flush_if_full(out, stream);
    }
    g_string_append(out, "*Arcs\n");
    sg_write_edge_lines(out, graph, &numbers_from_1, threads, stream);
    sg_flush(out, stream);
}

/* Graphviz expands "\N" and the like, and entities too. */
static void append_dot_attribute(GString *out, const char *name, const char *text) {
    g_autoptr(GString) value = g_string_new(NULL);
    sg_append_printable(value, text);
    g_string_replace(value, "\\", "\\\\", 0);
    g_string_replace(value, "\"", "\\\"", 0);
    g_string_replace(value, "&", "&amp;", 0);
    g_string_append_printf(out, "%s=\"%s\"", name, value->str);
}

/* An imported label such as "javascript:..." must not become a link in a drawing. */
static bool is_linkable(const char *url) {
    return (*url == '/' || sg_is_web_address(url)) && strlen(url) <= MAX_DOT_URL_LENGTH;
}

void sg_dot_write(const SgGraph *graph, const SgTable *nodes, unsigned threads, FILE *stream) {
    const SgCell *urls = sg_table_cells(nodes, "url");
    const SgCell *titles = sg_table_cells(nodes, "title");
    g_autoptr(GString) out = g_string_new("digraph site {\n  node [shape=box];\n");
    for (uint32_t node = 0; node < graph->node_count; node++) {
        const char *name = *titles[node].text ? titles[node].text : urls[node].text;
        g_autofree char *label =
            g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), MAX_DOT_LABEL_LENGTH));
        sg_append_integer(g_string_append(out, "  "), node);
        append_dot_attribute(out, " [label", label);
        if (is_linkable(urls[node].text))
            append_dot_attribute(out, ", URL", urls[node].text);
        g_string_append(out, "];\n");
        sg_flush_if_full(out, stream);
    }
    sg_write_edge_lines(out, graph, &(SgEdgeLine){"  ", " -> ", " [weight=", .end = "];\n"},
                        threads, stream);
    g_string_append(out, "}\n");
    sg_flush(out, stream);
}
