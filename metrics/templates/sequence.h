/* The links of a site as the rules for template links read and mark them. */
#pragma once

#include "graph/site.h"
#include "page/page.h"

/* The links of all pages in a row, without jumps within a page. A gap stands before and after the
 * links of each page, so that "first on the page" is a neighbour like any other. */
typedef struct {
    const SgSite *site;
    uint32_t length;
    uint32_t page_count;
    uint32_t *link;   /* SG_NONE at a gap. */
    uint32_t *page;   /* Counts the pages that have links, in order of URL. */
    uint32_t *target; /* The URL where the link lands; at a gap, one past the last URL. */
    uint8_t *regions;
    bool *marked;
} SgSequence;

/* It borrows `site`. Nothing is marked yet. */
SgSequence sg_sequence_of(const SgSite *site);
void sg_sequence_clear(SgSequence *sequence);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgSequence, sg_sequence_clear)

static inline bool sg_is_gap(const SgSequence *sequence, uint32_t place) {
    return sequence->link[place] == SG_NONE;
}

/* Whether it is a link that is not yet marked. */
static inline bool sg_is_open(const SgSequence *sequence, uint32_t place) {
    return !sg_is_gap(sequence, place) && !sequence->marked[place];
}

static inline const SgLink *sg_link_at(const SgSequence *sequence, uint32_t place) {
    return &sequence->site->links->items[sequence->link[place]];
}
