/* Finds the page that took over a removed page's text. */
#pragma once

#include "restructure/diff/pairing.h"

/* Looks for the text of each page that is gone in the pages that remain. A page that took that
 * text in becomes its partner, and one that merely resembles it its successor. */
bool sg_find_successors(SgPairing *pairing, unsigned threads, GError **error);
