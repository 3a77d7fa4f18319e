/* The segments of a page that match each pattern. */
#pragma once

#include "search/dates/dates.h"
#include "search/pattern/finder.h"

typedef struct {
    uint32_t pattern; /* Its index in the SgPatterns. */
    SgPiece piece;
    const SgRange *hits; /* In `piece.text`: sorted, and not overlapping. */
    size_t hit_count;
    SgDate deadline; /* The one that goes with the piece (search/dates/deadlines.h), or 0. */
} SgMatch;

/* Caches the stems of words. Each thread needs its own. */
typedef struct SgMatcher SgMatcher;

/* It borrows both. */
SgMatcher *sg_matcher_new(const SgPatterns *patterns, SgLanguages *languages);
void sg_matcher_free(SgMatcher *matcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgMatcher, sg_matcher_free)

/* Calls `visit` for each match; the match is valid only during the call. The matches of one pattern
 * come in text order, followed by those in fields. `text` must have been read with
 * sg_patterns_detail. Fails if a regular expression exceeds its step limit. */
bool sg_matcher_match(SgMatcher *matcher, const char *url, const SgText *text,
                      void (*visit)(const SgMatch *match, void *data), void *data, GError **error);

/* After a failure: whether this pattern is a cause. The matches of the others are right and whole.
 */
bool sg_matcher_has_failed(const SgMatcher *matcher, uint32_t pattern);
