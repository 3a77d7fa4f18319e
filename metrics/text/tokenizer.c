#include "metrics/text/tokenizer.h"

#include "page/strings.h"
#include "page/words/lexicon.h"

#include <string.h>

struct SgTokenizer {
    const SgLanguage *language;
    SgLexicon *lexicon; /* The note of a word is its slot. */
    GHashTable *slots;  /* By term. */
    GArray *counts;     /* Of SgWeightedTerm, by slot. Slot 0 is not used. */
    GArray *counted;    /* The slots whose count is not zero. */
    GArray *tokens;
};

static void forget_words(SgTokenizer *tokenizer) {
    sg_lexicon_free(tokenizer->lexicon);
    tokenizer->lexicon = sg_lexicon_new(tokenizer->language);
    g_hash_table_remove_all(tokenizer->slots);
    g_array_set_size(tokenizer->counts, 1);
}

SgTokenizer *sg_tokenizer_new(const SgLanguage *language) {
    SgTokenizer *tokenizer = g_new(SgTokenizer, 1);
    *tokenizer = (SgTokenizer){.language = language,
                               .lexicon = sg_lexicon_new(language),
                               .slots = g_hash_table_new(NULL, NULL),
                               .counts = g_array_new(FALSE, TRUE, sizeof(SgWeightedTerm)),
                               .counted = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                               .tokens = g_array_new(FALSE, FALSE, sizeof(SgToken))};
    g_array_set_size(tokenizer->counts, 1);
    return tokenizer;
}

void sg_tokenizer_free(SgTokenizer *tokenizer) {
    if (!tokenizer)
        return;
    sg_lexicon_free(tokenizer->lexicon);
    g_hash_table_unref(tokenizer->slots);
    g_array_unref(tokenizer->counts);
    g_array_unref(tokenizer->counted);
    g_array_unref(tokenizer->tokens);
    g_free(tokenizer);
}

static uint32_t find_slot(SgTokenizer *tokenizer, const SgWord *word) {
    SgWeightedTerm term = {.term = sg_string_hash(sg_lexicon_stems(tokenizer->lexicon, word)[0])};
    void *key = GUINT_TO_POINTER(term.term);
    uint32_t slot = GPOINTER_TO_UINT(g_hash_table_lookup(tokenizer->slots, key));
    if (slot == 0) {
        slot = tokenizer->counts->len;
        g_array_append_val(tokenizer->counts, term);
        g_hash_table_insert(tokenizer->slots, key, GUINT_TO_POINTER(slot));
    }
    return slot;
}

SgTokens sg_tokenize(SgTokenizer *tokenizer, const char *text, SgRange range) {
    if (tokenizer->counted->len == 0 && sg_lexicon_is_full(tokenizer->lexicon))
        forget_words(tokenizer);
    /* No word is shorter than a byte, and all but single characters have one between them. */
    g_array_set_size(tokenizer->tokens, (range.end - range.start) / 2 + 1);
    SgToken *tokens = (SgToken *)tokenizer->tokens->data;
    uint32_t count = 0;
    for (SgRange at = {range.start, range.start};
         count < tokenizer->tokens->len && sg_word_next(text, range.end, &at);) {
        SgWord *word = sg_lexicon_word(tokenizer->lexicon, text, range.end, at);
        if (word->note == 0)
            word->note = find_slot(tokenizer, word);
        uint32_t term = g_array_index(tokenizer->counts, SgWeightedTerm, word->note).term;
        tokens[count++] = (SgToken){at, term, word->note};
    }
    g_array_set_size(tokenizer->tokens, count);
    return (SgTokens){tokens, count};
}

SgTokens sg_tokenize_string(SgTokenizer *tokenizer, const char *text) {
    return sg_tokenize(tokenizer, text, (SgRange){0, (uint32_t)strlen(text)});
}

void sg_tokenizer_count(SgTokenizer *tokenizer, float weight) {
    for (guint i = 0; i < tokenizer->tokens->len; i++) {
        uint32_t slot = g_array_index(tokenizer->tokens, SgToken, i).slot;
        SgWeightedTerm *count = &g_array_index(tokenizer->counts, SgWeightedTerm, slot);
        if (count->weight == 0)
            g_array_append_val(tokenizer->counted, slot);
        count->weight += weight;
    }
}

GArray *sg_tokenizer_take_counts(SgTokenizer *tokenizer) {
    GArray *terms =
        g_array_sized_new(FALSE, FALSE, sizeof(SgWeightedTerm), tokenizer->counted->len);
    g_array_set_size(terms, tokenizer->counted->len);
    for (guint i = 0; i < terms->len; i++) {
        uint32_t slot = g_array_index(tokenizer->counted, uint32_t, i);
        g_array_index(terms, SgWeightedTerm, i) =
            g_array_index(tokenizer->counts, SgWeightedTerm, slot);
        g_array_index(tokenizer->counts, SgWeightedTerm, slot).weight = 0;
    }
    g_array_set_size(tokenizer->counted, 0);
    return terms;
}
