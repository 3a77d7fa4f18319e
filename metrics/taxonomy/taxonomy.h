/* Sections from the site's own taxonomy, under the names that the site gives them. */
#pragma once

#include "metrics/taxonomy/taxonomy_input.h"

/* The section of each row in a new array, by the first source that divides the chosen pages
 * sensibly. It is NULL for a row that the source leaves out, and for all if there is no such
 * source. The names are kept in `names`. Fails only on a damaged store. */
const char **sg_taxonomy_of(const SgTaxonomyInput *input, GError **error);
