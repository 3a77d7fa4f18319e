/* The words that show the purpose of a form, in many languages. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SG_WORDS_OF_SEARCH,
    SG_WORDS_OF_FILTER,
    SG_WORDS_OF_OTHER_PURPOSE, /* Logging in, contact, newsletters, baskets. */
    SG_WORDS_OF_PERSON,
    SG_WORDS_OF_ADDRESS,
    SG_WORDS_OF_SETTING, /* Language, currency, sort order. */
    SG_FORM_WORD_KINDS,
} SgFormWordKind;

typedef struct SgFormWords SgFormWords;

SgFormWords *sg_form_words_new(void);
void sg_form_words_free(SgFormWords *words);

bool sg_form_words_match(const SgFormWords *words, SgFormWordKind kind, const char *text);

/* A new copy of the first such word in `text`, in lower case; or NULL. */
char *sg_form_words_find(const SgFormWords *words, SgFormWordKind kind, const char *text);
