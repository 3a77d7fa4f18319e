/* Finds the page that took over a removed page's text. */
#pragma once

#include "restructure/diff/pairing.h"

/* Looks for the text of each removed page in the remaining pages. A page into which the text was
 * merged becomes its partner, and one that only resembles it its successor. */
bool sg_find_successors(SgPairing *pairing, unsigned threads, GError **error);
