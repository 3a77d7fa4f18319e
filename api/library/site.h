/* An open store. Its tables borrow from it, so it is reference-counted (GRcBox). */
#pragma once

#include "api/analysis/analysis.h"
#include "api/sitegraph.h"

struct sitegraph_site {
    char *store;
    SgAnalysisOptions options;
    SgAnalysis *analysis;
};
