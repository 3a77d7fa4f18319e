/* The text of some pages of both versions. */
#pragma once

#include "metrics/content/content.h"
#include "restructure/diff/pairing.h"

/* Shorter texts are alike by chance: "Coming soon". */
enum { SG_MIN_DISTINCTIVE_WORDS = 8 };

/* From this similarity on, two texts are copies or near-copies. */
static const double SG_MIN_COPY_SIMILARITY = 0.8;

/* Similarities are estimates. A smaller difference between two of them decides nothing. */
static const double SG_SIMILARITY_MARGIN = 0.12;

typedef struct {
    SgContent *old;
    SgContent *new;
} SgContents;

static inline void sg_contents_clear(SgContents *contents) {
    sg_content_free(contents->old);
    sg_content_free(contents->new);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgContents, sg_contents_clear)

/* `old` and `new` say for each page whether to read it. */
static inline bool sg_contents_scan(const SgPairing *pairing, const bool *old, const bool *new,
                                    unsigned threads, SgContents *contents, GError **error) {
    SgContentOptions options = {.only = old, .threads = threads};
    contents->old = sg_content_scan(pairing->old->site, &options, error);
    options.only = new;
    contents->new = contents->old ? sg_content_scan(pairing->new->site, &options, error) : NULL;
    return contents->new;
}

static inline double sg_contents_similarity(const SgContents *contents, uint32_t old,
                                            uint32_t new) {
    return sg_content_similarity(&contents->old->pages[old], &contents->new->pages[new]);
}
