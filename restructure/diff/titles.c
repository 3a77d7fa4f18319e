#include "restructure/diff/titles.h"

#include "base/counts.h"

#include <string.h>
#include <xxhash.h>

enum { MIN_TITLES_FOR_COMMON_WORD = 3, SAMPLE_TITLES = 2000, HASH_MULTIPLIER = 16777619 };

uint64_t *sg_title_keys(const SgVersion *version) {
    uint64_t *keys = g_new0(uint64_t, version->page_count + 1);
    for (uint32_t page = 0; page < version->page_count; page++) {
        const char *title = version->urls[page].title;
        keys[page] = *title ? XXH3_64bits(title, strlen(title)) : 0;
    }
    return keys;
}

GArray *sg_word_hashes(const char *text) {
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
static void add_common_words(GHashTable *common, const SgVersion *version) {
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    uint32_t step = version->page_count / SAMPLE_TITLES + 1;
    unsigned min_count = MAX(version->page_count / step / 2 + 1, MIN_TITLES_FOR_COMMON_WORD);
    for (uint32_t page = 0; page < version->page_count; page += step) {
        g_autoptr(GArray) words = sg_word_hashes(version->urls[page].title);
        for (guint i = 0; i < words->len; i++) {
            void *word = GUINT_TO_POINTER(word_at(words, i));
            unsigned count = sg_count_up(counts, word);
            if (count == min_count)
                g_hash_table_add(common, word);
        }
    }
}

GHashTable *sg_common_title_words(const SgPairing *pairing) {
    GHashTable *common = g_hash_table_new(NULL, NULL);
    add_common_words(common, pairing->old);
    add_common_words(common, pairing->new);
    return common;
}

uint64_t *sg_short_title_keys(const SgVersion *version, GHashTable *common_words) {
    uint64_t *keys = g_new0(uint64_t, version->page_count + 1);
    for (uint32_t page = 0; page < version->page_count; page++) {
        g_autoptr(GArray) words = sg_word_hashes(version->urls[page].title);
        for (guint i = 0; i < words->len; i++) {
            uint32_t word = word_at(words, i);
            if (!g_hash_table_contains(common_words, GUINT_TO_POINTER(word)))
                keys[page] = XXH3_64bits_withSeed(&word, sizeof word, keys[page]);
        }
    }
    return keys;
}

SgTitleRelation sg_title_relation(const char *title, const char *other) {
    g_autoptr(GArray) words = sg_word_hashes(title);
    g_autoptr(GArray) other_words = sg_word_hashes(other);
    unsigned shared = sg_count_shared_words(words, other_words);
    if (shared == 0 || shared == words->len)
        return SG_TITLES_OTHER;
    return sg_count_shared_words(other_words, words) == other_words->len ? SG_TITLE_IS_NARROWER
                                                                         : SG_TITLES_NAME_VARIANTS;
}
