/* The layout algorithms. Each takes a graph of at least one node and fills in a point for each
 * node. In their options, `threads` is not 0 and `structural` is an array that is all false. */
#pragma once

#include "viz/layout/layout_options.h"
#include "viz/layout/vec.h"

void sg_place_backbone(const SgGraph *graph, const SgLayoutOptions *options, SgVec *points);
void sg_place_radial(const SgGraph *graph, const SgLayoutOptions *options, SgVec *points);
void sg_place_sections(const SgGraph *graph, const SgColumn *names, SgVec *points);
void sg_place_tree(const SgGraph *graph, const SgLayoutOptions *options, SgVec *points);
