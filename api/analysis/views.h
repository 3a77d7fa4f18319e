/* Builds the view of an analysis from the options `nodes`, `links`, `include` and `exclude`,
 * `only`, `around` and `group`, applied in that order. */
#pragma once

#include "api/analysis/state.h"

/* Sets the view of a new analysis. */
bool sg_analysis_build_view(SgAnalysis *analysis, GError **error);

/* The node of the view for a URL as a user types it, or SG_NONE with an error that says why. */
uint32_t sg_find_node(const SgView *view, const char *typed, GError **error);
