#include "page/words/lexicon.h"

#include "page/words/polish_endings.h"

#include <libstemmer.h>
#include <string.h>

enum { CACHE_BITS = 14, MAX_WORDS = 400000, MAX_STEMMED_LENGTH = 80, KEY_BYTES = 16 };

/* A word of up to 16 bytes, padded with zeros. */
typedef struct {
    uint64_t low, high;
} Key;

typedef struct {
    Key key;
    SgWord *word;
} CacheEntry;

struct SgLexicon {
    const SgLanguage *language;
    struct sb_stemmer *snowball;
    GHashTable *words; /* By their spelling, with ASCII in lower case. */
    GStringChunk *strings;
    GString *spelling;
    GPtrArray *stems;
    /* A direct-mapped cache. It answers nearly every look-up, several times faster than `words`. */
    CacheEntry cache[1 << CACHE_BITS];
};

SgLexicon *sg_lexicon_new(const SgLanguage *language) {
    SgLexicon *lexicon = g_new0(SgLexicon, 1);
    lexicon->language = language;
    lexicon->snowball = language->snowball ? sb_stemmer_new(language->snowball, NULL) : NULL;
    lexicon->words = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    lexicon->strings = g_string_chunk_new(1 << 16);
    lexicon->spelling = g_string_new(NULL);
    lexicon->stems = g_ptr_array_new_with_free_func(g_free);
    return lexicon;
}

void sg_lexicon_free(SgLexicon *lexicon) {
    if (!lexicon)
        return;
    sb_stemmer_delete(lexicon->snowball);
    g_hash_table_unref(lexicon->words);
    g_string_chunk_free(lexicon->strings);
    g_string_free(lexicon->spelling, TRUE);
    g_ptr_array_unref(lexicon->stems);
    g_free(lexicon);
}

bool sg_lexicon_is_full(const SgLexicon *lexicon) {
    return g_hash_table_size(lexicon->words) > MAX_WORDS;
}

const char *const *sg_lexicon_stems(SgLexicon *lexicon, const SgWord *word) {
    const char *folded = word->folded;
    GPtrArray *stems = lexicon->stems;
    g_ptr_array_set_size(stems, 0);
    size_t length = strlen(folded);
    if (length <= MAX_STEMMED_LENGTH && lexicon->snowball) {
        const sb_symbol *stem =
            sb_stemmer_stem(lexicon->snowball, (const sb_symbol *)folded, (int)length);
        if (stem && *stem)
            g_ptr_array_add(stems, g_strdup((const char *)stem));
    } else if (length <= MAX_STEMMED_LENGTH && lexicon->language->dictionary) {
        sg_dictionary_stem(lexicon->language->dictionary, folded, stems);
        if (stems->len == 0 && g_str_equal(lexicon->language->code, "pl"))
            sg_polish_guess_stems(folded, stems);
    }
    if (stems->len == 0)
        g_ptr_array_add(stems, g_strdup(folded));
    /* The capital of the Turkish ı is I, which folds to i, so both spellings need a common stem. */
    if (g_strcmp0(lexicon->language->snowball, "tr") == 0) {
        GString *dotted = g_string_new(folded);
        g_string_replace(dotted, "ı", "i", 0);
        g_ptr_array_add(stems, g_string_free(dotted, FALSE));
    }
    g_ptr_array_add(stems, NULL);
    return (const char *const *)stems->pdata;
}

static SgWord *add_word(SgLexicon *lexicon, const GString *spelling) {
    g_autofree char *folded = sg_word_fold(spelling->str, spelling->len);
    char *key = g_string_chunk_insert(lexicon->strings, spelling->str);
    SgWord *word = g_new0(SgWord, 1);
    word->folded = strcmp(folded, key) == 0 ? key : g_string_chunk_insert(lexicon->strings, folded);
    g_hash_table_insert(lexicon->words, key, word);
    return word;
}

SgWord *sg_lexicon_look_up(SgLexicon *lexicon, const char *text, size_t length) {
    GString *spelling = g_string_set_size(lexicon->spelling, length);
    for (size_t i = 0; i < length; i++)
        spelling->str[i] = (char)(g_ascii_isupper(text[i]) ? text[i] | 0x20 : text[i]);
    SgWord *word = g_hash_table_lookup(lexicon->words, spelling->str);
    return word ? word : add_word(lexicon, spelling);
}

static inline uint64_t padded(const char *bytes, size_t length) {
    uint64_t number = 0;
    for (size_t i = 0; i < length; i++)
        number |= (uint64_t)(unsigned char)bytes[i] << 8 * i;
    return GUINT64_TO_LE(number);
}

/* Where the text has room, a fixed load and a mask spare a branch on the word's length. */
static inline Key key_of(const char *word, size_t length, size_t room) {
    static const unsigned char masks[2 * KEY_BYTES] = {255, 255, 255, 255, 255, 255, 255, 255,
                                                       255, 255, 255, 255, 255, 255, 255, 255};
    if (room < KEY_BYTES)
        return (Key){padded(word, MIN(length, 8)), length > 8 ? padded(word + 8, length - 8) : 0};
    Key key;
    Key mask;
    memcpy(&key, word, KEY_BYTES);
    memcpy(&mask, masks + KEY_BYTES - length, KEY_BYTES);
    return (Key){key.low & mask.low, key.high & mask.high};
}

SgWord *sg_lexicon_word(SgLexicon *lexicon, const char *text, size_t length, SgRange word) {
    size_t size = word.end - word.start;
    if (size > KEY_BYTES)
        return sg_lexicon_look_up(lexicon, text + word.start, size);
    Key key = key_of(text + word.start, size, length - word.start);
    uint64_t hash = (key.low ^ key.high * 0xC2B2AE3D27D4EB4FU) * 0x9E3779B97F4A7C15U;
    CacheEntry *cache = &lexicon->cache[hash >> (64 - CACHE_BITS)];
    if (cache->key.low != key.low || cache->key.high != key.high)
        *cache = (CacheEntry){key, sg_lexicon_look_up(lexicon, text + word.start, size)};
    return cache->word;
}
