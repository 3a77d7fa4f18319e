/* The page columns `relevance` and `class`. */
#pragma once

#include "api/analysis/state.h"

/* NULL for SG_CLASS_UNKNOWN. */
const char *sg_page_class_name(SgPageClass page_class);

/* `relevance`: null unless the crawl had a query. */
bool sg_make_relevance(SgAnalysis *analysis, GError **error);

/* `class`: null for a page whose HTML was not stored. */
bool sg_make_classes(SgAnalysis *analysis, GError **error);
