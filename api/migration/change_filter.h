/* Applies `include` and `exclude` to the changes between two versions of a site. */
#pragma once

#include "graph/url_filter.h"
#include "restructure/diff/changes.h"

/* Keeps and counts only the changes whose old or new URL `filter` keeps. It may be NULL. */
void sg_filter_changes(SgChanges *changes, const SgUrlFilter *filter);
