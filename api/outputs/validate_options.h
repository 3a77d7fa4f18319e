/* Tries options on a site of one page, so that a mistake in them is reported before a long crawl.
 */
#pragma once

#include "api/outputs/outputs.h"

/* Fails on options with which no site can be drawn, or unless a summary has the NULL-terminated
 * `summary_columns`. */
bool sg_validate_options(const SgAnalysisOptions *options, const SgOutputOptions *output,
                         char **summary_columns, GError **error);
