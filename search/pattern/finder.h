/* Finds the conditions of patterns in one piece of a page: a segment, or the text of a field. */
#pragma once

#include "page/words/languages.h"
#include "page/words/words.h"
#include "search/pattern/patterns.h"

typedef struct {
    SgPageField field;
    const char *text; /* It ends in a NUL. */
    uint32_t length;
    uint8_t flags; /* These two are those of an SgSegment. */
    uint16_t page;
} SgPiece;

/* Each thread needs its own. */
typedef struct SgFinder SgFinder;

/* It borrows all three. For `forms`, which may be NULL, see sg_term_scanner_new. */
SgFinder *sg_finder_new(const SgPatterns *patterns, SgLanguages *languages, GHashTable *forms);
void sg_finder_free(SgFinder *finder);

/* `candidates` has the numbers, as uint32_t, of the patterns that may match in the piece. */
typedef void (*SgPieceVisitor)(const SgPiece *piece, const GArray *candidates, void *data);

/* Begins a page, and visits its title and the pieces of the other fields that patterns name. */
void sg_finder_visit_fields(SgFinder *finder, const char *url, const SgText *text,
                            SgPieceVisitor visit, void *data);

/* Visits those segments of the page, or of a part of it, in which something may be found. */
void sg_finder_visit_segments(SgFinder *finder, const SgText *text, SgPieceVisitor visit,
                              void *data);

/* Removes the segments in which no pattern can match. Switches to the language of `text`. */
void sg_finder_prune_segments(SgFinder *finder, SgText *text);

/* Whether the piece being visited meets `condition`. Unless `hits` is NULL, an SgRange is added
 * for each place where it does. */
bool sg_finder_find(SgFinder *finder, const SgExpression *condition, GArray *hits);

/* Sorts the SgRange of `hits`, and merges those that overlap or touch. */
void sg_hits_merge(GArray *hits);

/* Fails, naming the pattern, if a regular expression exceeded its step limit on this page. */
bool sg_finder_check(const SgFinder *finder, GError **error);
/* Whether that happened to this pattern, whose conditions then may not be found. */
bool sg_finder_has_failed(const SgFinder *finder, uint32_t pattern);
