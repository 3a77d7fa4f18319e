#include "metrics/text/text_vectors.h"

#include "base/large_array.h"
#include "base/parallel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TERMS = 100 };
enum { MIN_SAMPLE_PAGES = 5 }; /* With fewer, a sample says little about how common a term is. */

int sg_heaviest_term_first(const void *left, const void *right) {
    const SgWeightedTerm *a = left, *b = right;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return (a->term > b->term) - (a->term < b->term);
}

static int lowest_term_first(const void *left, const void *right) {
    const SgWeightedTerm *a = left, *b = right;
    return (a->term > b->term) - (a->term < b->term);
}

uint32_t sg_term_number(const SgTextVectors *vectors, uint32_t term) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(vectors->numbers, GUINT_TO_POINTER(term))) - 1;
}

static void number_terms(SgTextVectors *vectors, SgTermList terms) {
    for (SgWeightedTerm *term = terms.items; term < terms.items + terms.count; term++) {
        uint32_t number = sg_term_number(vectors, term->term);
        if (number == UINT32_MAX) {
            number = vectors->term_count++;
            g_array_set_size(vectors->frequencies, vectors->term_count);
            g_hash_table_insert(vectors->numbers, GUINT_TO_POINTER(term->term),
                                GUINT_TO_POINTER(number + 1));
        }
        g_array_index(vectors->frequencies, uint32_t, number)++;
        term->term = number;
    }
}

static float weight_of(float count, double share) {
    return (1 + logf(count)) * -logf((float)share);
}

GArray *sg_cut_down_counts(const GArray *counts, const SgTextVectors *sample, uint32_t most) {
    /* Each `term` of these is an index into `counts`. */
    g_autofree SgWeightedTerm *ranked = g_new(SgWeightedTerm, counts->len + 1);
    for (guint i = 0; i < counts->len; i++) {
        SgWeightedTerm count = g_array_index(counts, SgWeightedTerm, i);
        ranked[i] = (SgWeightedTerm){i, weight_of(count.weight, sg_term_share(sample, count.term))};
    }
    if (counts->len > most)
        qsort(ranked, counts->len, sizeof *ranked, sg_heaviest_term_first);
    most = MIN(most, counts->len);
    GArray *kept = g_array_sized_new(FALSE, FALSE, sizeof(SgWeightedTerm), most);
    for (uint32_t i = 0; i < most; i++)
        g_array_append_vals(kept, &g_array_index(counts, SgWeightedTerm, ranked[i].term), 1);
    return kept;
}

/* A common term was cut from most pages, and would seem rare. */
static void restore_frequencies(SgTextVectors *vectors, const SgTextVectors *sample) {
    GHashTableIter terms;
    g_hash_table_iter_init(&terms, vectors->numbers);
    for (void *term, *number; g_hash_table_iter_next(&terms, &term, &number);) {
        double share = sg_term_share(sample, GPOINTER_TO_UINT(term));
        uint32_t *frequency =
            &g_array_index(vectors->frequencies, uint32_t, GPOINTER_TO_UINT(number) - 1);
        if (share * sample->text_count >= MIN_SAMPLE_PAGES)
            *frequency = MAX(*frequency, (uint32_t)(share * vectors->text_count));
    }
}

typedef struct {
    const SgTextVectors *vectors;
    const SgTermCounts *counts;
} Weighing;

/* Turns the first of a page's counts into its vector, and notes its length in `first`. A term of
 * one page alone relates it to no other, and is left out. */
static void weigh_terms(size_t page, unsigned worker G_GNUC_UNUSED, void *data) {
    const Weighing *weighing = data;
    const SgTextVectors *vectors = weighing->vectors;
    SgTermList counts = sg_term_counts_of(weighing->counts, (uint32_t)page);
    SgWeightedTerm *terms = counts.items;
    guint count = 0;
    for (guint i = 0; i < counts.count; i++) {
        uint32_t pages = g_array_index(vectors->frequencies, uint32_t, terms[i].term);
        double share = (double)pages / (vectors->text_count + 1);
        if (pages > 1)
            terms[count++] = (SgWeightedTerm){terms[i].term, weight_of(terms[i].weight, share)};
    }
    if (count > MAX_TERMS)
        qsort(terms, count, sizeof *terms, sg_heaviest_term_first);
    count = MIN(count, MAX_TERMS);
    float squares = 0;
    for (guint i = 0; i < count; i++)
        squares += terms[i].weight * terms[i].weight;
    for (guint i = 0; i < count; i++)
        terms[i].weight /= sqrtf(squares);
    qsort(terms, count, sizeof *terms, lowest_term_first);
    vectors->first[page + 1] = count;
}

static void gather_vectors(SgTextVectors *vectors, const SgTermCounts *counts) {
    for (uint32_t page = 0; page < vectors->page_count; page++)
        vectors->first[page + 1] += vectors->first[page];
    vectors->terms = sg_new_large(SgWeightedTerm, vectors->first[vectors->page_count] + 1);
    for (uint32_t page = 0; page < vectors->page_count; page++) {
        SgTermList vector = sg_text_vector(vectors, page);
        memcpy(vector.items, sg_term_counts_of(counts, page).items,
               sizeof *vector.items * vector.count);
    }
}

SgTextVectors *sg_text_vectors_new(SgTermCounts *counts, const SgTextVectors *sample,
                                   unsigned threads) {
    uint32_t page_count = sg_term_counts_page_count(counts);
    SgTextVectors *vectors = g_new(SgTextVectors, 1);
    *vectors = (SgTextVectors){.page_count = page_count,
                               .first = sg_new_large0(size_t, (size_t)page_count + 1),
                               .numbers = g_hash_table_new(NULL, NULL),
                               .frequencies = g_array_new(FALSE, TRUE, sizeof(uint32_t))};
    for (uint32_t page = 0; page < page_count; page++) {
        SgTermList terms = sg_term_counts_of(counts, page);
        vectors->text_count += terms.count > 0;
        number_terms(vectors, terms);
    }
    if (sample)
        restore_frequencies(vectors, sample);
    sg_parallel_for(page_count, threads, weigh_terms, &(Weighing){vectors, counts});
    gather_vectors(vectors, counts);
    sg_term_counts_free(counts);
    return vectors;
}

void sg_text_vectors_free(SgTextVectors *vectors) {
    if (!vectors)
        return;
    g_free(vectors->first);
    g_free(vectors->terms);
    g_hash_table_unref(vectors->numbers);
    g_array_unref(vectors->frequencies);
    g_free(vectors);
}

double sg_text_similarity(const SgTextVectors *vectors, uint32_t a, uint32_t b) {
    SgTermList first = sg_text_vector(vectors, a), second = sg_text_vector(vectors, b);
    float sum = 0;
    for (guint i = 0, k = 0; i < first.count && k < second.count;) {
        SgWeightedTerm left = first.items[i], right = second.items[k];
        sum += left.term == right.term ? left.weight * right.weight : 0;
        i += left.term <= right.term;
        k += right.term <= left.term;
    }
    return sum;
}

struct SgTextProbe {
    const SgTextVectors *vectors;
    SgTermList terms; /* Those that are spread out. */
    float *weights;   /* By term. */
};

SgTextProbe *sg_text_probe_new(const SgTextVectors *vectors) {
    SgTextProbe *probe = g_new(SgTextProbe, 1);
    *probe = (SgTextProbe){vectors, .weights = g_new0(float, (size_t)vectors->term_count + 1)};
    return probe;
}

void sg_text_probe_free(SgTextProbe *probe) {
    g_free(probe->weights);
    g_free(probe);
}

static void spread(SgTextProbe *probe, float factor) {
    for (guint i = 0; i < probe->terms.count; i++)
        probe->weights[probe->terms.items[i].term] = factor * probe->terms.items[i].weight;
}

float sg_text_probe_similarity(SgTextProbe *probe, uint32_t page, uint32_t other) {
    SgTermList own = sg_text_vector(probe->vectors, page);
    if (probe->terms.items != own.items || probe->terms.count != own.count) {
        spread(probe, 0);
        probe->terms = own;
        spread(probe, 1);
    }
    SgTermList terms = sg_text_vector(probe->vectors, other);
    float sum = 0;
    for (guint i = 0; i < terms.count; i++)
        sum += probe->weights[terms.items[i].term] * terms.items[i].weight;
    return sum;
}

void sg_text_vectors_prefetch(const SgTextVectors *vectors, const uint32_t *pages, uint32_t count) {
    enum { TERMS_PER_CACHE_LINE = 64 / sizeof(SgWeightedTerm) };
    for (uint32_t i = 0; i < count; i++)
        __builtin_prefetch(&vectors->first[pages[i]]);
    for (uint32_t i = 0; i < count; i++) {
        SgTermList terms = sg_text_vector(vectors, pages[i]);
        for (guint k = 0; k < terms.count; k += TERMS_PER_CACHE_LINE)
            __builtin_prefetch(&terms.items[k]);
    }
}

double sg_term_share(const SgTextVectors *vectors, uint32_t term) {
    uint32_t number = sg_term_number(vectors, term);
    double pages = number == UINT32_MAX ? 1 : g_array_index(vectors->frequencies, uint32_t, number);
    return pages / (vectors->text_count + 1);
}

double sg_term_weight(const SgTextVectors *vectors, uint32_t term, uint32_t page) {
    SgTermList terms = sg_text_vector(vectors, page);
    SgWeightedTerm key = {.term = sg_term_number(vectors, term)};
    const SgWeightedTerm *found =
        bsearch(&key, terms.items, terms.count, sizeof key, lowest_term_first);
    return found ? found->weight : 0;
}
