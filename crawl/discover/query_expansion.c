#include "crawl/discover/query_expansion.h"

#include "page/words/words.h"

#include <math.h>
#include <string.h>

enum { MAX_TERMS = 6, MAX_VOCABULARY = 500000, MIN_CONTEXTS = 3, MIN_LIFT = 3 };
enum { MAX_CANDIDATES = 400, MIN_WORD_LENGTH = 5, MAX_WORD_LENGTH = 40 };

#define MIN_SHARE 0.3

typedef struct {
    unsigned relevant;
    unsigned other;
} PageCounts;

/* A template repeats a word beside the same neighbours, also where a date or a name in its line
 * varies. So a word must be seen in several contexts that differ on both sides. */
typedef struct {
    PageCounts pages;
    unsigned context_count;
    uint32_t before[MIN_CONTEXTS];
    uint32_t after[MIN_CONTEXTS];
} WordCounts;

struct SgQueryExpansion {
    GHashTable *words; /* WordCounts by word. */
    PageCounts all;
};

/* All numbers hash to 0, as the ends of a segment do. */
static uint32_t neighbour_hash(const char *text, SgRange word) {
    uint32_t hash = 0;
    for (size_t i = word.start; i < word.end && !g_ascii_isdigit(text[word.start]); i++)
        hash = hash * 33 + (unsigned char)g_ascii_tolower(text[i]);
    return hash;
}

static void use_clear(void *use) {
    g_free(((SgWordUse *)use)->word);
}

static bool is_candidate(const char *text, SgRange word) {
    size_t length = word.end - word.start;
    return length >= MIN_WORD_LENGTH && length <= MAX_WORD_LENGTH &&
           !g_ascii_isdigit(text[word.start]);
}

GArray *sg_expansion_candidates(const SgText *prose, bool (*is_query_word)(void *, const char *),
                                void *data) {
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(SgWordUse));
    g_array_set_clear_func(uses, use_clear);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < prose->segments->len; i++) {
        SgSegment segment = g_array_index(prose->segments, SgSegment, i);
        const char *text = prose->content->str + segment.start;
        for (SgRange before = {0}, word = {0};
             uses->len < MAX_CANDIDATES && sg_word_next(text, segment.length, &word);
             before = word) {
            if (!is_candidate(text, word))
                continue;
            g_autofree char *folded = sg_word_fold(text + word.start, word.end - word.start);
            if (g_hash_table_contains(seen, folded) || is_query_word(data, folded))
                continue;
            SgRange after = word;
            SgWordUse use = {
                g_steal_pointer(&folded), neighbour_hash(text, before),
                sg_word_next(text, segment.length, &after) ? neighbour_hash(text, after) : 0};
            g_hash_table_add(seen, use.word);
            g_array_append_val(uses, use);
        }
    }
    return uses;
}

SgQueryExpansion *sg_query_expansion_new(void) {
    SgQueryExpansion *expansion = g_new0(SgQueryExpansion, 1);
    expansion->words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return expansion;
}

void sg_query_expansion_free(SgQueryExpansion *expansion) {
    g_hash_table_unref(expansion->words);
    g_free(expansion);
}

static void count(PageCounts *pages, bool is_relevant) {
    pages->relevant += is_relevant;
    pages->other += !is_relevant;
}

static void add_context(WordCounts *word, const SgWordUse *use) {
    for (unsigned i = 0; i < word->context_count; i++)
        if (word->before[i] == use->before || word->after[i] == use->after)
            return;
    word->before[word->context_count] = use->before;
    word->after[word->context_count++] = use->after;
}

bool sg_query_expansion_add(SgQueryExpansion *expansion, const GArray *uses, bool is_relevant) {
    for (unsigned i = 0; i < uses->len; i++) {
        const SgWordUse *use = &g_array_index(uses, SgWordUse, i);
        WordCounts *word = g_hash_table_lookup(expansion->words, use->word);
        if (!word && g_hash_table_size(expansion->words) == MAX_VOCABULARY)
            continue;
        if (!word) {
            word = g_new0(WordCounts, 1);
            g_hash_table_insert(expansion->words, g_strdup(use->word), word);
        }
        count(&word->pages, is_relevant);
        if (is_relevant && word->context_count < MIN_CONTEXTS)
            add_context(word, use);
    }
    count(&expansion->all, is_relevant);
    return is_relevant && (expansion->all.relevant & (expansion->all.relevant - 1)) == 0;
}

typedef struct {
    const char *word;
    double weight;
} Term;

static int compare_terms(const void *a, const void *b) {
    const Term *left = a;
    const Term *right = b;
    return left->weight == right->weight  ? strcmp(left->word, right->word)
           : left->weight > right->weight ? -1
                                          : 1;
}

/* A word's weight is its term in the Kullback-Leibler divergence of relevant from other pages. */
GStrv sg_query_expansion_terms(const SgQueryExpansion *expansion) {
    g_autoptr(GArray) terms = g_array_new(FALSE, FALSE, sizeof(Term));
    GHashTableIter words;
    g_hash_table_iter_init(&words, expansion->words);
    for (void *word, *value; g_hash_table_iter_next(&words, &word, &value);) {
        const WordCounts *counts = value;
        const PageCounts *pages = &counts->pages;
        if (counts->context_count < MIN_CONTEXTS)
            continue;
        double share = (double)pages->relevant / expansion->all.relevant;
        double lift = share * (expansion->all.other + 1) / (pages->other + 0.5);
        if (share >= MIN_SHARE && lift >= MIN_LIFT)
            g_array_append_vals(terms, &(Term){word, share * log(lift)}, 1);
    }
    g_array_sort(terms, compare_terms);
    GStrv best = g_new0(char *, MAX_TERMS + 1);
    for (unsigned i = 0; i < terms->len && i < MAX_TERMS; i++)
        best[i] = g_strdup(g_array_index(terms, Term, i).word);
    return best;
}
