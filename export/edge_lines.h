/* The edges of a graph, a line each, for formats that name nodes by number. */
#pragma once

#include "graph/graph.h"

#include <stdio.h>

/* The texts around the numbers. Together they have at most 160 bytes. */
typedef struct {
    const char *before_source;
    const char *before_target;
    const char *before_weight;
    const char *end;
    uint32_t first_node; /* The number that node 0 gets. */
    uint32_t min_weight;
    const char *before_number; /* Unless NULL, the line begins with this and the edge's number. */
    /* Unless NULL, it has a flag for each edge, and those that are set end in `marked_end`. */
    const bool *marks;
    const char *marked_end;
} SgEdgeLine;

/* Writes and empties `before`, and then writes the lines. */
void sg_write_edge_lines(GString *before, const SgGraph *graph, const SgEdgeLine *line,
                         unsigned threads, FILE *stream);
