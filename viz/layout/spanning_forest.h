/* Extends a subset of the edges until it connects the graph, as in a maximum spanning forest. */
#pragma once

#include "viz/layout/link_strength.h"

/* Marks the strongest further edges until the `marked` edges connect all nodes that the graph
 * connects. An edge between two groups is used only if no edge within a group would do. */
void sg_connect_components(const SgLinkStrengths *links, const uint32_t *group_of, bool *marked);
