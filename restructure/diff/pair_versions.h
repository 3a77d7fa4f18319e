/* Pairs the pages of two versions of a site, by the first of these that applies:
 *
 * 1. The path and query. Host, port and scheme do not count, and "dir/index.html" is "dir/".
 * 2. A redirect, unless it ends on the home page; or the old URL is a copy of the new page.
 * 3. The same text, title included.
 * 4. A title or a file name that no other page has, with half of the three-word phrases of the own
 *    text in common; or title and name together. Words that most titles have do not count. Among
 *    several pages of one title and name, the folders decide.
 * 5. For a listing, its entries: three or more pages linked to it and it to them, and most of these
 *    now link to one other listing instead.
 * 6. Half of the phrases in common, if no near-copy on either site comes close. In a site of over
 *    1,000 pages, near-copies are sought among the pages that moved and those with neighbouring
 *    addresses or titles.
 * 7. The title, with a fifth of the phrases, or with under eight words of its own.
 *
 * A page that has the text of another, and names it as canonical or has its title and noindex, is a
 * copy. It pairs only with a copy, and no redirect leads to it. */
#pragma once

#include "restructure/diff/pairing.h"

/* Zero is the default of each. */
typedef struct {
    bool is_planned; /* The new site was made from the old one, so no page is unknown. */
    unsigned threads;
} SgPairingOptions;

/* Borrows the sites. Fails only on a damaged store. */
SgPairing *sg_pairing_new(SgSite *old, SgSite *new, const SgPairingOptions *options,
                          GError **error);
