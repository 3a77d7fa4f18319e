/* How many ordered pairs of nodes lie at each distance. Both engines are exact. */
#pragma once

#include "graph/graph.h"

typedef enum { SG_ENGINE_AUTO, SG_ENGINE_IGRAPH, SG_ENGINE_BITSET } SgDistanceEngine;

extern const char *const sg_engine_names[]; /* NULL-ended. */

/* Resolves AUTO: to igraph if that takes about half a second or less, and otherwise to the bit
 * sets. */
SgDistanceEngine sg_engine_for(const SgGraph *graph, SgDistanceEngine engine);

/* A new array of uint64_t, as long as the diameter: item i counts the pairs at distance i + 1. */
GArray *sg_distance_histogram(const SgGraph *graph, SgDistanceEngine engine, unsigned threads,
                              GError **error);
