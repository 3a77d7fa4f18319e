#include "page/digest.h"

#include "page/regions.h"
#include "page/squeeze.h"
#include "page/words/words.h"

#include <xxhash.h>

enum {
    PHRASE_WORDS = 3,
    MIN_SENTENCE_WORDS = 6, /* Words in a row, with no link or number among them. */
    MAX_HEADING_LENGTH = 300,
};

typedef struct {
    SgDigest *digest;
    SgOpenRegions regions;
    bool in_link;
    bool in_heading;
    GString *text; /* Not yet cut into words, as it may come in pieces. */
    GArray *block; /* The words of the present block. */
    unsigned run;  /* How many of the last of those may belong to a sentence. */
} DigestReader;

static SgHashSet *new_set(void) {
    return g_array_new(FALSE, FALSE, sizeof(uint64_t));
}

static int compare_hashes(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static SgHashSet *sort_set(SgHashSet *set) {
    g_array_sort(set, compare_hashes);
    uint64_t *items = (uint64_t *)set->data;
    unsigned kept = 0;
    for (unsigned i = 0; i < set->len; i++)
        if (kept == 0 || items[i] != items[kept - 1])
            items[kept++] = items[i];
    return g_array_set_size(set, kept);
}

static uint64_t hash_word(const char *text, SgRange word) {
    g_autofree char *folded = sg_word_fold(text + word.start, word.end - word.start);
    return XXH3_64bits(folded, strlen(folded));
}

/* Adds the phrase that ends before word number `end` of the block. */
static void add_phrase(SgHashSet *set, const GArray *block, unsigned end) {
    unsigned length = MIN(end, PHRASE_WORDS);
    uint64_t hash =
        XXH3_64bits(&g_array_index(block, uint64_t, end - length), length * sizeof(uint64_t));
    g_array_append_val(set, hash);
}

static void add_to_block(DigestReader *state, uint64_t word, bool is_prose) {
    GArray *block = g_array_append_val(state->block, word);
    if (block->len >= PHRASE_WORDS)
        add_phrase(state->digest->phrases, block, block->len);
    state->run = is_prose ? state->run + 1 : 0;
    if (state->run == MIN_SENTENCE_WORDS)
        for (unsigned back = 1; back <= MIN_SENTENCE_WORDS - PHRASE_WORDS; back++)
            add_phrase(state->digest->prose, block, block->len - back);
    if (state->run >= MIN_SENTENCE_WORDS)
        add_phrase(state->digest->prose, block, block->len);
}

static void *compile_time_pattern(void *unused G_GNUC_UNUSED) {
    return g_regex_new("\\b(?:\\d\\d?:\\d\\d:\\d\\d|\\d+\\.\\d+ ?(?:m?s|sec|seconds))\\b",
                       G_REGEX_OPTIMIZE | G_REGEX_RAW, 0, NULL);
}

/* A timestamp or a rendering time would make two equal pages differ. */
static void blank_out_times(GString *text) {
    static GOnce regex = G_ONCE_INIT;
    if (!strpbrk(text->str, "0123456789"))
        return;
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(g_once(&regex, compile_time_pattern, NULL), text->str, 0, &match);
    for (int start, end; g_match_info_matches(match); g_match_info_next(match, NULL))
        if (g_match_info_fetch_pos(match, 0, &start, &end))
            memset(text->str + start, ' ', (size_t)(end - start));
}

static void tokenize_pending_text(DigestReader *state) {
    blank_out_times(state->text);
    const GString *text = state->text;
    for (SgRange word = {0}; sg_word_next(text->str, text->len, &word);) {
        uint64_t hash = hash_word(text->str, word);
        g_array_append_val(state->digest->words, hash);
        state->digest->has_unlinked_text |= !state->in_link;
        if (!state->regions.flags)
            add_to_block(state, hash, !state->in_link && !g_ascii_isdigit(text->str[word.start]));
    }
    g_string_truncate(state->text, 0);
}

static void end_block(DigestReader *state) {
    tokenize_pending_text(state);
    if (state->block->len > 0 && state->block->len < PHRASE_WORDS)
        add_phrase(state->digest->phrases, state->block, state->block->len);
    g_array_set_size(state->block, 0);
    state->run = 0;
}

static void on_text(void *data, const char *text, size_t length) {
    DigestReader *state = data;
    g_string_append_len(state->text, text, (gssize)length);
    if (state->in_heading && state->digest->heading->len < MAX_HEADING_LENGTH)
        sg_squeeze_append(state->digest->heading, 0, text, length);
}

static void on_gap(void *data, bool is_block) {
    on_text(data, " ", 1);
    if (is_block)
        end_block(data);
}

static void on_start(void *data, SgTag tag, const char *const *attributes) {
    DigestReader *state = data;
    tokenize_pending_text(state);
    const char *image = tag == SG_TAG_IMG ? sg_html_attribute(attributes, "src") : NULL;
    if (image && !state->regions.flags) {
        const char *name = strrchr(image, '/') ? strrchr(image, '/') + 1 : image;
        uint64_t hash = XXH3_64bits(name, strlen(name));
        g_array_append_val(state->digest->phrases, hash);
    }
    state->in_link |= tag == SG_TAG_A && sg_html_attribute(attributes, "href");
    state->in_heading |= tag == SG_TAG_H1 || tag == SG_TAG_H2;
    sg_regions_start(&state->regions, tag);
}

static void on_end(void *data, SgTag tag) {
    DigestReader *state = data;
    tokenize_pending_text(state);
    state->in_link &= tag != SG_TAG_A;
    state->in_heading &= tag != SG_TAG_H1 && tag != SG_TAG_H2;
    sg_regions_end(&state->regions, tag);
}

SgDigest *sg_digest_read(SgHtmlParser *parser, const SgHtmlSource *source) {
    static const char *const attributes[] = {"href", "src", NULL};
    static const SgHtmlReader reader = {
        .tags = {[SG_TAG_A] = true,
                 [SG_TAG_IMG] = true,
                 [SG_TAG_H1] = true,
                 [SG_TAG_H2] = true,
                 SG_REGION_TAGS},
        .attributes = attributes,
        .all_text = true,
        .start = on_start,
        .end = on_end,
        .text = on_text,
        .gap = on_gap,
    };
    SgDigest *digest = g_new(SgDigest, 1);
    *digest = (SgDigest){new_set(), new_set(), new_set(), false, g_string_new(NULL)};
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GArray) block = new_set();
    DigestReader state = {.digest = digest, .text = text, .block = block};
    sg_html_parse(parser, source, &reader, &state);
    end_block(&state);
    sort_set(digest->words);
    sort_set(digest->phrases);
    sort_set(digest->prose);
    return digest;
}

void sg_digest_free(SgDigest *digest) {
    if (!digest)
        return;
    g_array_unref(digest->words);
    g_array_unref(digest->phrases);
    g_array_unref(digest->prose);
    g_string_free(digest->heading, TRUE);
    g_free(digest);
}

SgHashSet *sg_hash_set_of_words(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    size_t length = strlen(valid);
    SgHashSet *set = new_set();
    for (SgRange word = {0}; sg_word_next(valid, length, &word);) {
        uint64_t hash = hash_word(valid, word);
        g_array_append_val(set, hash);
    }
    return sort_set(set);
}

/* Keeps those members of `a` that `b` has, or those that it lacks. */
static SgHashSet *filter(SgHashSet *a, const SgHashSet *b, bool keeps_shared) {
    uint64_t *items = (uint64_t *)a->data;
    const uint64_t *others = (uint64_t *)b->data;
    unsigned kept = 0;
    for (unsigned i = 0, k = 0; i < a->len; i++) {
        while (k < b->len && others[k] < items[i])
            k++;
        if ((k < b->len && others[k] == items[i]) == keeps_shared)
            items[kept++] = items[i];
    }
    return g_array_set_size(a, kept);
}

static SgHashSet *copy_set(const SgHashSet *set) {
    return g_array_append_vals(new_set(), set->data, set->len);
}

SgHashSet *sg_hash_set_minus(const SgHashSet *a, const SgHashSet *b) {
    return filter(copy_set(a), b, false);
}

SgHashSet *sg_hash_set_common(const SgHashSet *a, const SgHashSet *b) {
    return filter(copy_set(a), b, true);
}

SgHashSet *sg_hash_set_remove(SgHashSet *a, const SgHashSet *b) {
    return filter(a, b, false);
}
