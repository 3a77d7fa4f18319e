/* The columns that come straight from the crawl's record of each URL. They are made in three
 * groups, since most jobs need only the first, and each column takes eight bytes a page. */
#pragma once

#include "api/analysis/state.h"

/* Adds `url`, `title`, `kind`, `orphan` and `status`. */
bool sg_make_identity_columns(SgAnalysis *analysis, GError **error);

/* Adds `reason`, `content_type`, `bytes`, `response_ms`, `redirect`, `original`, `rendered` and
 * `text_by_script`. */
bool sg_make_response_columns(SgAnalysis *analysis, GError **error);

/* Adds `canonical`, `noindex` and `in_sitemap`: what the site tells search engines. */
bool sg_make_directive_columns(SgAnalysis *analysis, GError **error);
