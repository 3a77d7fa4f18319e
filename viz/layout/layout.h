/* Layouts: a position in the plane for each node of a graph. */
#pragma once

#include "viz/layout/layout_options.h"

/* Adds the real columns x and y to `nodes`, which has a row for each node. y points up. */
void sg_layout(const SgGraph *graph, const SgLayoutOptions *options, SgTable *nodes);
