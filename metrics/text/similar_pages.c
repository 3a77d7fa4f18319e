/* Each page is filed under its heaviest terms. The pages under a term are in order of its weight,
 * and a page meets only those near it in that order, so a common term costs no more than a rare
 * one. The pages that share most in these meetings are then compared in full. */
#include "metrics/text/similar_pages.h"

#include "base/large_array.h"
#include "base/parallel.h"
#include "graph/graph.h"

#include <stdlib.h>
#include <string.h>

/* Very many pages are only ever divided coarsely, for which rougher neighbours will do. */
enum { MAX_EFFORT = 20, MIN_EFFORT = SG_NEIGHBOUR_COUNT, VERY_MANY_PAGES = 100000 };

typedef struct {
    SgWeightedTerm key;
    uint32_t index;
} Posting;

typedef struct {
    const SgTextVectors *vectors;
    const uint32_t *pages;
    uint32_t count;
    /* The terms that a page is filed under, the pages that it meets on either side in each, and
     * those that it is compared with in full. */
    uint32_t effort;
    Posting *postings; /* By term, and then by weight. */
    size_t posting_count;
    uint32_t *places;  /* `effort` for each page: where its postings are, and then UINT32_MAX. */
    float *shared;     /* For each worker, `count` sums that are zero between pages. */
    GPtrArray *probes; /* For each worker. */
    SgNeighbour *neighbours;
} Search;

static int compare_postings(const void *left, const void *right) {
    const Posting *a = left, *b = right;
    if (a->key.term != b->key.term)
        return a->key.term < b->key.term ? -1 : 1;
    int order = sg_heaviest_term_first(&a->key, &b->key);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

static void keep_best(SgNeighbour *best, uint32_t count, SgNeighbour candidate) {
    if (candidate.similarity <= best[count - 1].similarity)
        return;
    uint32_t place = count - 1;
    for (; place > 0 && best[place - 1].similarity < candidate.similarity; place--)
        best[place] = best[place - 1];
    best[place] = candidate;
}

static void file_pages(Search *search) {
    size_t room = (size_t)search->count * search->effort + 1;
    search->postings = sg_new_large(Posting, room);
    for (uint32_t index = 0; index < search->count; index++) {
        SgTermList terms = sg_text_vector(search->vectors, search->pages[index]);
        SgNeighbour heaviest[MAX_EFFORT] = {0}; /* Terms in place of pages. */
        for (const SgWeightedTerm *term = terms.items; term < terms.items + terms.count; term++)
            keep_best(heaviest, search->effort, (SgNeighbour){term->term, term->weight});
        for (guint i = 0; i < search->effort && heaviest[i].similarity > 0; i++)
            search->postings[search->posting_count++] =
                (Posting){{heaviest[i].index, heaviest[i].similarity}, index};
    }
    qsort(search->postings, search->posting_count, sizeof(Posting), compare_postings);
    search->places = memset(g_new(uint32_t, room), 0xff, room * sizeof(uint32_t));
    g_autofree uint8_t *filed = g_new0(uint8_t, (size_t)search->count + 1);
    for (size_t place = 0; place < search->posting_count; place++) {
        size_t index = search->postings[place].index;
        search->places[index * search->effort + filed[index]++] = (uint32_t)place;
    }
}

static size_t first_met(const Search *search, uint32_t place) {
    return place - MIN(place, search->effort);
}

static size_t end_of_met(const Search *search, uint32_t place) {
    return MIN((size_t)place + search->effort + 1, search->posting_count);
}

/* The postings around those of one page. */
SG_PREFETCHER void prefetch_postings(const Search *search, const uint32_t *places) {
    enum { POSTINGS_PER_CACHE_LINE = 64 / sizeof(Posting) };
    for (uint32_t i = 0; i < search->effort && places[i] != UINT32_MAX; i++)
        for (size_t place = first_met(search, places[i]); place < end_of_met(search, places[i]);
             place += POSTINGS_PER_CACHE_LINE)
            __builtin_prefetch(&search->postings[place]);
}

static void find_neighbours(size_t index, unsigned worker, void *data) {
    const Search *search = data;
    float *shared = search->shared + (size_t)worker * search->count;
    uint32_t met[MAX_EFFORT * (2 * MAX_EFFORT + 1)], met_count = 0;
    const uint32_t *places = search->places + index * search->effort;
    if (index + 1 < search->count)
        prefetch_postings(search, places + search->effort);
    for (uint32_t i = 0; i < search->effort && places[i] != UINT32_MAX; i++) {
        SgWeightedTerm key = search->postings[places[i]].key;
        size_t end = end_of_met(search, places[i]);
        for (size_t place = first_met(search, places[i]); place < end; place++) {
            const Posting *other = &search->postings[place];
            if (other->key.term != key.term || other->index == index)
                continue;
            if (shared[other->index] == 0)
                met[met_count++] = other->index;
            shared[other->index] += key.weight * other->key.weight;
        }
    }
    SgNeighbour candidates[MAX_EFFORT] = {0};
    for (uint32_t i = 0; i < met_count; i++) {
        keep_best(candidates, search->effort, (SgNeighbour){met[i], shared[met[i]]});
        shared[met[i]] = 0;
    }
    uint32_t others[MAX_EFFORT] = {0}, count = 0;
    for (; count < search->effort && candidates[count].similarity > 0; count++)
        others[count] = search->pages[candidates[count].index];
    sg_text_vectors_prefetch(search->vectors, others, count);
    for (uint32_t i = 0; i < count; i++) {
        float similarity = sg_text_probe_similarity(search->probes->pdata[worker],
                                                    search->pages[index], others[i]);
        keep_best(search->neighbours + index * SG_NEIGHBOUR_COUNT, SG_NEIGHBOUR_COUNT,
                  (SgNeighbour){candidates[i].index, similarity});
    }
}

SgNeighbour *sg_similar_pages(const SgTextVectors *vectors, const uint32_t *pages, uint32_t count,
                              unsigned threads) {
    g_autofree float *shared = g_new0(float, (size_t)count *sg_thread_count(threads) + 1);
    g_autoptr(GPtrArray) probes =
        g_ptr_array_new_with_free_func((GDestroyNotify)sg_text_probe_free);
    while (probes->len < sg_thread_count(threads))
        g_ptr_array_add(probes, sg_text_probe_new(vectors));
    Search search = {vectors,
                     pages,
                     count,
                     .effort = count > VERY_MANY_PAGES ? MIN_EFFORT : MAX_EFFORT,
                     .shared = shared,
                     .probes = probes,
                     .neighbours =
                         sg_new_large0(SgNeighbour, (size_t)count * SG_NEIGHBOUR_COUNT + 1)};
    file_pages(&search);
    sg_parallel_for(count, threads, find_neighbours, &search);
    g_free(search.postings);
    g_free(search.places);
    return search.neighbours;
}
