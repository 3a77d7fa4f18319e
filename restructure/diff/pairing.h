/* Matches the pages of two versions of a site. A page's partner is the same page in the other
 * version. */
#pragma once

#include "restructure/diff/version.h"

typedef enum {
    SG_UNPAIRED,
    SG_BY_PATH,
    SG_BY_REDIRECT,
    SG_BY_COPY, /* Its address now shows a copy of its partner. */
    SG_BY_CONTENT,
    SG_BY_TITLE,
    SG_BY_ENTRIES, /* A listing, whose entries now belong to its partner. */
} SgMatchBasis;

/* What became of an old page. */
typedef struct {
    SgMatchBasis basis;
    double similarity;  /* From 0 to 1: how much of its text its partner or its successor has. */
    uint32_t successor; /* Without a partner: the new page most like it, or SG_NONE. */
    bool is_guess;      /* Its partner or its successor may well be the wrong page. */
    bool same_text;     /* Known to be, template included. */

    /* Outside the template. */
    uint32_t words_added;
    uint32_t words_removed;
} SgPageMatch;

typedef struct {
    SgVersion *old; /* These two hold the partners. */
    SgVersion *new;
    SgPageMatch *matches; /* For each old page. */
} SgPairing;

void sg_pairing_free(SgPairing *pairing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgPairing, sg_pairing_free)

/* Gives `old_page` its partner. If several old pages get the same one, the first is its best
 * match. */
void sg_pairing_join(SgPairing *pairing, uint32_t old_page, uint32_t new_page, SgMatchBasis basis);

/* Pairs two pages at different URLs if both are still unpaired, and both or neither is a copy. */
void sg_pairing_join_moved(SgPairing *pairing, uint32_t old_page, uint32_t new_page,
                           SgPageMatch page_match);

/* Whether `old_page` is the best match of its new page, and was not just merged into it. */
static inline bool sg_pairing_is_best_match(const SgPairing *pairing, uint32_t old_page) {
    uint32_t partner = pairing->old->partners[old_page];
    return partner != SG_NONE && pairing->new->partners[partner] == old_page;
}
