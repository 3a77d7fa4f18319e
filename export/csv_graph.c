#include "export/csv_graph.h"

#include "base/error.h"
#include "export/csv_field.h"
#include "export/text.h"

#include <string.h>

/* Each node's URL as a field, made once however many edges name it. */
static GStrv url_fields(const SgGraph *graph, const SgTable *nodes) {
    const SgCell *urls = sg_table_cells(nodes, "url");
    GStrv fields = g_new0(char *, (size_t)graph->node_count + 1);
    g_autoptr(GString) field = g_string_new(NULL);
    for (uint32_t v = 0; v < graph->node_count; v++) {
        sg_append_csv_field(g_string_truncate(field, 0), urls[v].text);
        bool looks_like_comment =
            strchr("#%", field->str[0]) || g_str_has_prefix(field->str, "// ");
        fields[v] = g_strdup_printf(looks_like_comment ? "\"%s\"" : "%s", field->str);
    }
    return fields;
}

void sg_csv_write_edges(const SgGraph *graph, const SgTable *nodes, FILE *stream) {
    g_auto(GStrv) urls = url_fields(graph, nodes);
    g_autoptr(GString) out = g_string_new("Source,Target,Weight\n");
    for (uint32_t v = 0; v < graph->node_count; v++) {
        for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++) {
            g_string_append(out, urls[v]);
            g_string_append_c(out, ',');
            g_string_append(out, urls[graph->target[edge]]);
            g_string_append_c(out, ',');
            sg_append_integer(out, graph->weight[edge]);
            g_string_append_c(out, '\n');
            sg_flush_if_full(out, stream);
        }
    }
    sg_flush(out, stream);
}

/* `zeros` holds ",0" for every node. */
static void append_matrix_row(GString *out, const SgGraph *graph, uint32_t v, const char *zeros) {
    gssize written = 0;
    for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++) {
        g_string_append_len(out, zeros, 2 * (graph->target[edge] - written));
        g_string_append_c(out, ',');
        sg_append_integer(out, graph->weight[edge]);
        written = graph->target[edge] + 1;
    }
    g_string_append_len(out, zeros, 2 * (graph->node_count - written));
    g_string_append_c(out, '\n');
}

bool sg_csv_write_matrix(const SgGraph *graph, const SgTable *nodes, FILE *stream, GError **error) {
    if (graph->node_count > SG_CSV_MATRIX_MAX_NODES)
        return sg_fail(error,
                       "a CSV matrix takes at most %d pages, and this graph has %u; export the "
                       "edge list, or read the sparse matrix /adjacency from the store",
                       SG_CSV_MATRIX_MAX_NODES, graph->node_count);
    g_auto(GStrv) urls = url_fields(graph, nodes);
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GString) zeros = g_string_new(NULL);
    for (uint32_t v = 0; v < graph->node_count; v++) {
        g_string_append_printf(out, ",%s", urls[v]);
        g_string_append(zeros, ",0");
    }
    g_string_append_c(out, '\n');
    for (uint32_t v = 0; v < graph->node_count; v++) {
        g_string_append(out, urls[v]);
        append_matrix_row(out, graph, v, zeros->str);
        sg_flush_if_full(out, stream);
    }
    sg_flush(out, stream);
    return true;
}
