/* Prints what limits a result. */
#pragma once

#include "api/analysis/analysis.h"

/* Lists by URL shape the copies and tools that the graph leaves out: on stdout if `is_result`, and
 * otherwise on stderr. */
bool sg_print_left_out(SgSite *site, bool is_result, GError **error);

/* Says how many requests the crawl made and saved, and what a browser rendered. */
void sg_print_crawl_work(const SgSite *site);

/* These print the sentences of api/analysis/warnings.h. The last includes those on the scope. */
void sg_warn_of_crawl(const SgSite *site);
void sg_warn_of_scope(const SgAnalysis *analysis);
void sg_warn_of_columns_and_scope(const SgAnalysis *analysis);

void sg_warn_if_large_for_gephi(const SgAnalysis *analysis);
