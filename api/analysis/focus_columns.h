/* The columns of pages that say how relevant each is, and what it is for. */
#pragma once

#include "api/analysis/analysis.h"

/* NULL for SG_CLASS_UNKNOWN. */
const char *sg_page_class_name(SgPageClass page_class);

/* `relevance`: null unless the crawl had a query. */
bool sg_make_relevance(SgAnalysis *analysis, GError **error);

/* `class`: null for a page without a source. */
bool sg_make_classes(SgAnalysis *analysis, GError **error);
