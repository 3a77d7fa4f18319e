/* Fixed lists of keywords, each of which gives its words a flag. */
#pragma once

#include <glib.h>

typedef struct {
    unsigned flag;
    const char *words; /* Separated by spaces. */
} SgKeywordList;

/* Declare it static, with `index` left as zero. The first look-up on any thread builds the index.
 */
typedef struct {
    const SgKeywordList *lists;
    size_t list_count;
    GHashTable *index;
} SgKeywords;

/* The flags of all lists that have exactly this word. */
unsigned sg_keyword_flags(SgKeywords *keywords, const char *word);
