/* Finds the copies among the pages of a version, so that none is taken for the page that moved. */
#pragma once

#include "restructure/diff/version.h"

/* Sets the `originals` of pages that have the text of another page, and either name that page as
 * canonical or have its title and noindex. Fails only on a damaged store. */
bool sg_find_copies(SgVersion *version, unsigned threads, GError **error);
