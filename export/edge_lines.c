#include "export/edge_lines.h"

#include "export/parallel_writer.h"
#include "export/text.h"

#include <string.h>

enum { MAX_LINE_LENGTH = 160 + 4 * SG_MAX_INTEGER_LENGTH };

typedef struct {
    const SgGraph *graph;
    const SgEdgeLine *line;
} Edges;

static uint32_t source_of(const SgGraph *graph, uint32_t edge) {
    uint32_t low = 0;
    for (uint32_t high = graph->node_count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(graph->first[middle] <= edge ? &low : &high) = middle;
    }
    return low;
}

/* Edges are most of a file, so they are formatted directly in the buffer. */
static void append_edges(GString *out, uint32_t first, uint32_t end, const void *data) {
    const SgGraph *graph = ((const Edges *)data)->graph;
    const SgEdgeLine *line = ((const Edges *)data)->line;
    size_t start = out->len;
    char *at = g_string_set_size(out, start + (size_t)(end - first) * MAX_LINE_LENGTH)->str + start;
    for (uint32_t edge = first, node = source_of(graph, first); edge < end; node++) {
        char from[MAX_LINE_LENGTH];
        char *to = sg_put_integer(stpcpy(from, line->before_source), node + line->first_node);
        size_t from_length = (size_t)(stpcpy(to, line->before_target) - from);
        for (; edge < MIN(end, graph->first[node + 1]); edge++) {
            if (line->before_number)
                at = sg_put_integer(stpcpy(at, line->before_number), edge);
            at = mempcpy(at, from, from_length);
            at = sg_put_integer(at, graph->target[edge] + line->first_node);
            at = stpcpy(at, line->before_weight);
            at = sg_put_integer(at, MAX(graph->weight[edge], line->min_weight));
            at = stpcpy(at, line->marks && line->marks[edge] ? line->marked_end : line->end);
        }
    }
    g_string_truncate(out, (size_t)(at - out->str));
}

void sg_write_edge_lines(GString *before, const SgGraph *graph, const SgEdgeLine *line,
                         unsigned threads, FILE *stream) {
    sg_write_in_blocks(before, graph->edge_count, append_edges, &(Edges){graph, line}, threads,
                       stream);
}
