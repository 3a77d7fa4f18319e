/* Cuts text into words, each with its term: a hash that is the same for all forms of the word. */
#pragma once

#include "page/words/languages.h"
#include "page/words/words.h"

typedef struct {
    SgRange range;
    uint32_t term;
    uint32_t slot; /* The tokenizer's own number for the term. */
} SgToken;

/* Valid until the tokenizer's next call. */
typedef struct {
    const SgToken *items;
    uint32_t count;
} SgTokens;

typedef struct {
    uint32_t term;
    float weight;
} SgWeightedTerm;

/* Each thread needs its own. */
typedef struct SgTokenizer SgTokenizer;

SgTokenizer *sg_tokenizer_new(const SgLanguage *language);
void sg_tokenizer_free(SgTokenizer *tokenizer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgTokenizer, sg_tokenizer_free)

SgTokens sg_tokenize(SgTokenizer *tokenizer, const char *text, SgRange range);
SgTokens sg_tokenize_string(SgTokenizer *tokenizer, const char *text);

/* Adds `weight` to the count of each of the last tokens. */
void sg_tokenizer_count(SgTokenizer *tokenizer, float weight);

/* A new array of SgWeightedTerm: the counts so far, which then start again. */
GArray *sg_tokenizer_take_counts(SgTokenizer *tokenizer);
