/* A page's text as sets of hashes, which can be compared with those of other pages. */
#pragma once

#include "page/html/html.h"

/* A GArray of uint64_t, in rising order and without repeats. */
typedef GArray SgHashSet;

typedef struct {
    SgHashSet *words; /* All of them, those of menus too. */
    /* Shingles of three words, and images, outside `nav`, `header`, `footer` and `aside`. */
    SgHashSet *phrases;
    SgHashSet
        *prose; /* Those of the phrases that stand in sentences, and not in links or labels. */
    bool has_unlinked_text;
    GString *heading; /* The text of its `h1` and `h2` elements. */
} SgDigest;

SgDigest *sg_digest_read(SgHtmlParser *parser, const SgHtmlSource *source);
void sg_digest_free(SgDigest *digest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgDigest, sg_digest_free)

/* A new set of the words of a text, in which invalid UTF-8 is allowed. */
SgHashSet *sg_hash_set_of_words(const char *text);

/* Each returns a new set. */
SgHashSet *sg_hash_set_minus(const SgHashSet *a, const SgHashSet *b);
SgHashSet *sg_hash_set_common(const SgHashSet *a, const SgHashSet *b);

/* Takes the members of `b` out of `a`, and returns `a`. */
SgHashSet *sg_hash_set_remove(SgHashSet *a, const SgHashSet *b);
