/* Finds the terms of all patterns in a text in one pass, at a cost that does not grow with them. */
#pragma once

#include "page/words/lexicon.h"
#include "search/pattern/patterns.h"

typedef struct {
    uint32_t position; /* Among the words of the text. */
    SgRange range;
} SgTermOccurrence;

/* Each thread needs its own. */
typedef struct SgTermScanner SgTermScanner;

/* Borrows all three. `forms` is NULL, or the set of folded words that can be forms of a term. Other
 * words are then not stemmed. */
SgTermScanner *sg_term_scanner_new(const SgPatterns *patterns, SgLanguages *languages,
                                   GHashTable *forms);
void sg_term_scanner_free(SgTermScanner *scanner);

/* Call it before each page, with the page's `lang`. */
void sg_term_scanner_set_language(SgTermScanner *scanner, const char *tag);

/* Returns the numbers of the terms in `text`, as uint32_t. They and their occurrences are valid
 * until the next call. */
const GArray *sg_term_scanner_read(SgTermScanner *scanner, const char *text, size_t length);

/* Of SgTermOccurrence, in order. */
const GArray *sg_term_scanner_occurrences(const SgTermScanner *scanner, const SgTerm *term);
