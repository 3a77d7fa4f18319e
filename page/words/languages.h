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

/* Unless it is NULL, `chosen` is the tag of every page, whatever the page says. */
SgLanguages *sg_languages_new(const char *chosen);
void sg_languages_free(SgLanguages *languages);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgLanguages, sg_languages_free)

/* The chosen tag, or else the page's. */
const char *sg_languages_tag(const SgLanguages *languages, const char *tag);

/* The language of a page whose `lang` is `tag`; English if it names none. It lives as long as
 * `languages`. */
const SgLanguage *sg_languages_get(SgLanguages *languages, const char *tag);

/* New sentences, one for each language met that lacks its dictionary, naming the package. */
GStrv sg_languages_warnings(SgLanguages *languages);

/* A new text that changes whenever the language's words could be folded or stemmed otherwise. */
char *sg_language_version(const SgLanguage *language);
