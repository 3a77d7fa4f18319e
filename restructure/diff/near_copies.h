/* Whether a page's text is enough to identify it. Among near-duplicates, such as the sizes of one
 * product, it is not. */
#pragma once

#include "restructure/diff/contents.h"

typedef struct {
    SgContents contents;
    double *old_closest; /* For each page: its similarity to the most similar of its version. */
    double *new_closest;
} SgNearCopies;

void sg_near_copies_clear(SgNearCopies *near_copies);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgNearCopies, sg_near_copies_clear)

/* Looks only among the pages that its `contents` has read already. */
void sg_near_copies_measure(const SgPairing *pairing, SgNearCopies *near_copies);

/* Reads the pages of `pairs`, an array of SgSimilarPair from old to new, and the pages that may be
 * like them. Only those pairs may be asked about. Fails only on a damaged store. */
bool sg_near_copies_find(const SgPairing *pairing, const GArray *pairs, unsigned threads,
                         SgNearCopies *near_copies, GError **error);

/* Whether `new` has exactly the own text of `old`, and no other new page has. */
bool sg_is_only_page_with_text(const SgNearCopies *near_copies, uint32_t old, uint32_t new);

/* Whether `similarity` between two pages is clearly more than either has with a page of its own
 * version. */
bool sg_similarity_is_distinctive(const SgNearCopies *near_copies, uint32_t old, uint32_t new,
                                  double similarity);
