/* Matches as columns of an analysis, for Gephi, the map and `pages`. */
#pragma once

#include "api/analysis/state.h"
#include "api/search/matches.h"

/* Adds these columns to `analysis->pages`, where a row for a group of pages gets their sum:
 * - for each pattern, its number of segments, under its name, or with "match_" in front if another
 *   column has that name;
 * - `matches`, the names of the patterns that match, as a GEXF liststring: ["a","b"];
 * - `sample`, some text of the first match;
 * - `marked`, whether any pattern matches.
 * Returns the new, NULL-terminated list of their names. `matches` must be of the analysis's site.
 */
GStrv sg_add_match_columns(SgAnalysis *analysis, const SgMatches *matches);
