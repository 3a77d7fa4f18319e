/* All links of a site as one sequence, which the rules for template links read and mark. */
#pragma once

#include "graph/site.h"
#include "page/page.h"

/* The links of all pages in order, without links to a fragment of the same page. A gap, which is an
 * empty position, comes before and after the links of each page, so that "first on the page" is a
 * neighbour like any other. */
typedef struct {
    const SgSite *site;
    uint32_t length;
    uint32_t page_count; /* Of the pages that have links. */
    uint32_t *link;      /* SG_NONE at a gap. */
    uint32_t *target;    /* The URL where the link lands; at a gap, one past the last URL. */
    uint8_t *regions;
    bool *marked;
} SgLinkSequence;

/* It borrows `site`. Nothing is marked yet. */
SgLinkSequence sg_link_sequence_of(const SgSite *site);
void sg_link_sequence_clear(SgLinkSequence *sequence);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgLinkSequence, sg_link_sequence_clear)

static inline bool sg_is_gap(const SgLinkSequence *sequence, uint32_t place) {
    return sequence->link[place] == SG_NONE;
}

/* Whether it is a link that is not yet marked. */
static inline bool sg_is_unmarked(const SgLinkSequence *sequence, uint32_t place) {
    return !sg_is_gap(sequence, place) && !sequence->marked[place];
}

static inline const SgLink *sg_link_at(const SgLinkSequence *sequence, uint32_t place) {
    return &sequence->site->links->items[sequence->link[place]];
}
