#include "restructure/diff/titles.h"

#include "base/counts.h"

#include <string.h>
#include <xxhash.h>

enum { LEAST_USUAL_TITLES = 3, SAMPLE_TITLES = 2000, HASH_MULTIPLIER = 16777619 };

uint64_t *sg_title_keys(const SgVersion *version) {
    uint64_t *keys = g_new0(uint64_t, version->page_count + 1);
    for (uint32_t page = 0; page < version->page_count; page++) {
        const char *title = version->urls[page].title;
        keys[page] = *title ? XXH3_64bits(title, strlen(title)) : 0;
    }
    return keys;
}

GArray *sg_words_of(const char *text) {
    GArray *words = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    uint32_t hash = 0;
    for (const char *at = text;; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_isalnum(character)) {
            hash = hash * HASH_MULTIPLIER + g_unichar_tolower(character);
        } else if (hash != 0) {
            g_array_append_val(words, hash);
            hash = 0;
        }
        if (!character)
            return words;
    }
}

static uint32_t word_at(const GArray *words, guint index) {
    return g_array_index(words, uint32_t, index);
}

unsigned sg_count_shared_words(const GArray *words, const GArray *others) {
    unsigned count = 0;
    for (guint i = 0; i < words->len; i++) {
        guint k = 0;
        while (k < others->len && word_at(others, k) != word_at(words, i))
            k++;
        count += k < others->len;
    }
    return count;
}

/* Even steps through the pages give a sample that is enough to see what most of them have. */
static void add_usual_words(GHashTable *usual, const SgVersion *version) {
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    uint32_t step = version->page_count / SAMPLE_TITLES + 1;
    unsigned least = MAX(version->page_count / step / 2 + 1, LEAST_USUAL_TITLES);
    for (uint32_t page = 0; page < version->page_count; page += step) {
        g_autoptr(GArray) words = sg_words_of(version->urls[page].title);
        for (guint i = 0; i < words->len; i++) {
            void *word = GUINT_TO_POINTER(word_at(words, i));
            unsigned count = sg_count_up(counts, word);
            if (count == least)
                g_hash_table_add(usual, word);
        }
    }
}

GHashTable *sg_usual_title_words(const SgPairing *pairing) {
    GHashTable *usual = g_hash_table_new(NULL, NULL);
    add_usual_words(usual, pairing->old);
    add_usual_words(usual, pairing->new);
    return usual;
}

uint64_t *sg_short_title_keys(const SgVersion *version, GHashTable *usual_words) {
    uint64_t *keys = g_new0(uint64_t, version->page_count + 1);
    for (uint32_t page = 0; page < version->page_count; page++) {
        g_autoptr(GArray) words = sg_words_of(version->urls[page].title);
        for (guint i = 0; i < words->len; i++) {
            uint32_t word = word_at(words, i);
            if (!g_hash_table_contains(usual_words, GUINT_TO_POINTER(word)))
                keys[page] = XXH3_64bits_withSeed(&word, sizeof word, keys[page]);
        }
    }
    return keys;
}

SgTitleRelation sg_title_relation(const char *title, const char *other) {
    g_autoptr(GArray) words = sg_words_of(title);
    g_autoptr(GArray) other_words = sg_words_of(other);
    unsigned shared = sg_count_shared_words(words, other_words);
    if (shared == 0 || shared == words->len)
        return SG_TITLES_OTHER;
    return sg_count_shared_words(other_words, words) == other_words->len ? SG_TITLE_IS_NARROWER
                                                                         : SG_TITLES_NAME_VARIANTS;
}
