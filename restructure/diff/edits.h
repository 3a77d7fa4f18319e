/* How much the text of paired pages was edited, apart from what a new template brings. */
#pragma once

#include "restructure/diff/pairing.h"

/* Counts the words added and removed in the SgPageMatch of each page that continues, unless its
 * text is known to be the same. */
bool sg_count_edits(SgPairing *pairing, unsigned threads, GError **error);
