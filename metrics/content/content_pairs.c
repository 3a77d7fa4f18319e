/* Similar pages by locality-sensitive hashing: only pages whose sketches agree in a band of four
 * bins are compared, and each with no more than a few of those, however many there are. */
#include "metrics/content/content.h"

#include "base/large_array.h"

enum { BANDS = SG_SKETCH_BINS / 4, MAX_TRIES = 8, MAX_MATCHES = 4 };

typedef struct {
    uint32_t page;
    float similarity; /* 0 for no match. */
} Match;

typedef struct {
    uint32_t key;
    uint32_t next; /* In its chain. */
} Entry;

typedef struct {
    const SgContent *a, *b;
    const bool *only;
    double min_similarity;
    Match (*matches)[MAX_MATCHES]; /* For each page of `a`, the best first. */

    /* The pages of `b` by their key in the present band, in chains that end in SG_NONE. */
    unsigned slot_bits;
    uint32_t *chain_heads;
    Entry *entries;
    uint32_t *query_keys; /* The keys of the pages of `a`. */
} Search;

double sg_content_similarity(const SgPageContent *a, const SgPageContent *b) {
    if (a->own_words == 0 || b->own_words == 0)
        return 0;
    if (a->own_hash == b->own_hash)
        return 1;
    double estimate = sg_sketch_similarity(&a->sketch, &b->sketch);
    return MIN(estimate, 1 - 1.0 / SG_SKETCH_BINS);
}

/* A band's bins lie far apart, as an empty bin copies its neighbour. One more band holds the exact
 * hash, so that equal pages are found even among many similar ones. */
static uint32_t band_key(const SgPageContent *page, unsigned band) {
    if (band == BANDS)
        return (uint32_t)page->own_hash;
    uint32_t key = 0;
    for (unsigned bin = band; bin < SG_SKETCH_BINS; bin += BANDS)
        key = key << 8 | page->sketch.bins[bin];
    return key;
}

static uint32_t *chain_of(const Search *search, uint32_t key) {
    return &search->chain_heads[key >> (32 - search->slot_bits)];
}

static bool is_included(const Search *search, const SgContent *content, uint32_t page) {
    return content->pages[page].own_words > 0 && (!search->only || search->only[page]);
}

static void insert(const Search *search, uint32_t page, uint32_t key) {
    uint32_t *chain = chain_of(search, key);
    search->entries[page] = (Entry){key, *chain};
    *chain = page;
}

static void compare(const Search *search, uint32_t a, uint32_t b) {
    Match *matches = search->matches[a];
    for (unsigned i = 0; i < MAX_MATCHES && matches[i].similarity > 0; i++)
        if (matches[i].page == b)
            return;
    Match match = {b, (float)sg_content_similarity(&search->a->pages[a], &search->b->pages[b])};
    if (match.similarity < search->min_similarity)
        return;
    for (unsigned i = 0; i < MAX_MATCHES; i++)
        if (match.similarity > matches[i].similarity) {
            memmove(&matches[i + 1], &matches[i], (MAX_MATCHES - 1 - i) * sizeof *matches);
            matches[i] = match;
            return;
        }
}

static void look_up(const Search *search, uint32_t page, uint32_t key) {
    uint32_t other = *chain_of(search, key);
    for (unsigned tries = 0; other != SG_NONE && tries < MAX_TRIES; tries++) {
        if (search->entries[other].key == key)
            compare(search, page, other);
        other = search->entries[other].next;
    }
}

/* The chains of a large site do not fit the cache. */
SG_PREFETCHER void prefetch(const Search *search, uint32_t page) {
    if (page + 2 * SG_PREFETCH_AHEAD >= search->a->page_count)
        return;
    __builtin_prefetch(chain_of(search, search->query_keys[page + 2 * SG_PREFETCH_AHEAD]));
    uint32_t chain_heads = *chain_of(search, search->query_keys[page + SG_PREFETCH_AHEAD]);
    __builtin_prefetch(&search->entries[chain_heads == SG_NONE ? 0 : chain_heads]);
}

static void search_band(const Search *search, unsigned band) {
    memset(search->chain_heads, 0xFF, sizeof *search->chain_heads << search->slot_bits);
    bool is_within = search->a == search->b;
    for (uint32_t page = 0; !is_within && page < search->b->page_count; page++)
        if (is_included(search, search->b, page))
            insert(search, page, band_key(&search->b->pages[page], band));
    for (uint32_t page = 0; page < search->a->page_count; page++)
        search->query_keys[page] = band_key(&search->a->pages[page], band);
    for (uint32_t page = 0; page < search->a->page_count; page++) {
        prefetch(search, page);
        if (!is_included(search, search->a, page))
            continue;
        look_up(search, page, search->query_keys[page]);
        if (is_within)
            insert(search, page, search->query_keys[page]);
    }
}

static int most_similar_first(const void *left, const void *right) {
    const SgSimilarPair *a = left, *b = right;
    return (a->similarity < b->similarity) - (a->similarity > b->similarity);
}

static GArray *find_pairs(const SgContent *a, const SgContent *b, const bool *only,
                          double min_similarity) {
    unsigned slot_bits = g_bit_storage(b->page_count) + 1;
    g_autofree uint32_t *chain_heads = sg_new_large(uint32_t, (size_t)1 << slot_bits);
    g_autofree Entry *entries = sg_new_large(Entry, (size_t)b->page_count + 1);
    g_autofree uint32_t *query_keys = sg_new_large(uint32_t, a->page_count);
    g_autofree void *matches = g_new0(Match, (size_t)a->page_count * MAX_MATCHES);
    const Search search = {a,         b,           only,    min_similarity, matches,
                           slot_bits, chain_heads, entries, query_keys};
    for (unsigned band = 0; band <= BANDS; band++)
        search_band(&search, band);

    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(SgSimilarPair));
    for (uint32_t page = 0; page < a->page_count; page++)
        for (unsigned i = 0; i < MAX_MATCHES && search.matches[page][i].similarity > 0; i++) {
            const Match *match = &search.matches[page][i];
            SgSimilarPair pair = {page, match->page, match->similarity};
            g_array_append_val(pairs, pair);
        }
    g_array_sort(pairs, most_similar_first);
    return pairs;
}

GArray *sg_content_similar_pairs(const SgContent *a, const SgContent *b, double min_similarity) {
    return find_pairs(a, b, NULL, min_similarity);
}

GArray *sg_content_similar_pairs_among(const SgContent *content, const bool *only,
                                       double min_similarity) {
    return find_pairs(content, content, only, min_similarity);
}
