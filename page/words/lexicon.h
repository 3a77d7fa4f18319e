/* One thread's cache of the words of one language, so that each is folded and stemmed only once. */
#pragma once

#include "page/words/languages.h"
#include "page/words/words.h"

typedef struct {
    const char *folded;
    uint32_t note; /* For the lexicon's owner; 0 at first. */
} SgWord;

typedef struct SgLexicon SgLexicon;

SgLexicon *sg_lexicon_new(const SgLanguage *language);
void sg_lexicon_free(SgLexicon *lexicon);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgLexicon, sg_lexicon_free)

/* The entry for a word, as sg_word_next cuts them. The lexicon owns it. */
SgWord *sg_lexicon_look_up(SgLexicon *lexicon, const char *text, size_t length);

/* The same for a word within a text of `length` bytes, and faster. */
SgWord *sg_lexicon_word(SgLexicon *lexicon, const char *text, size_t length, SgRange word);

/* The stems of `word`: at least one, NULL-ended, and valid until the next call. Two words are forms
 * of one another if they share one. This is slow, so keep what follows from it in the note. */
const char *const *sg_lexicon_stems(SgLexicon *lexicon, const SgWord *word);

/* Whether its owner should replace it, to keep memory flat over any number of pages. */
bool sg_lexicon_is_full(const SgLexicon *lexicon);
