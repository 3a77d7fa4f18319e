#include "crawl/discover/query_expansion.h"

#include <math.h>
#include <string.h>

enum { MAX_TERMS = 6, MAX_VOCABULARY = 500000, MIN_RELEVANT_PAGES = 3, MIN_LIFT = 3 };

#define MIN_SHARE 0.3

typedef struct {
    unsigned relevant;
    unsigned other;
} PageCounts;

struct SgQueryExpansion {
    GHashTable *words; /* PageCounts by word. */
    PageCounts all;
};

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

bool sg_query_expansion_add(SgQueryExpansion *expansion, char **words, bool is_relevant) {
    for (; *words; words++) {
        PageCounts *pages = g_hash_table_lookup(expansion->words, *words);
        if (!pages && g_hash_table_size(expansion->words) < MAX_VOCABULARY) {
            pages = g_new0(PageCounts, 1);
            g_hash_table_insert(expansion->words, g_strdup(*words), pages);
        }
        if (pages)
            count(pages, is_relevant);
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
        const PageCounts *pages = value;
        if (pages->relevant < MIN_RELEVANT_PAGES)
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
