/* The languages of pages, and the stemmer or dictionary of each. */
#pragma once

#include "page/words/dictionary.h"

#include <stdbool.h>

/* With neither a stemmer nor a dictionary, words match only as they are written. */
typedef struct {
    char *code;               /* Such as "pl". */
    const char *snowball;     /* The name of its stemmer, or NULL. */
    SgDictionary *dictionary; /* Or NULL. */
} SgLanguage;

/* The languages met so far. Threads may share it. */
typedef struct SgLanguages SgLanguages;

/* Whether a tag such as "pl" or "en-GB" names a language. */
bool sg_is_language(const char *tag);

/* `fallback` is the tag for pages that name no language; NULL is English. */
SgLanguages *sg_languages_new(const char *fallback);
void sg_languages_free(SgLanguages *languages);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgLanguages, sg_languages_free)

/* The language of a page whose `lang` is `tag`. It lives as long as `languages`. */
const SgLanguage *sg_languages_get(SgLanguages *languages, const char *tag);

/* New sentences, one for each language met that lacks its dictionary, naming the package. */
GStrv sg_languages_warnings(SgLanguages *languages);

/* A new text that changes whenever the language's words could be folded or stemmed otherwise. */
char *sg_language_version(const SgLanguage *language);
