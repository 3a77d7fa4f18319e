/* Similar pages by locality-sensitive hashing: only pages whose sketches agree in a band of four
 * bins are compared, and each with no more than a few of those, however many there are. */
#include "metrics/content/content.h"

enum { BANDS = SG_SKETCH_BINS / 4, MOST_TRIES = 8, MOST_MATCHES = 4, AHEAD = 16 };

typedef struct {
    uint32_t page;
    float similarity; /* 0 for no match. */
} Match;

typedef struct {
    uint32_t key;
    uint32_t earlier; /* In its chain. */
} Entry;

typedef struct {
    const SgContent *a, *b;
    const bool *only;
    double least;
    Match (*matches)[MOST_MATCHES]; /* For each page of `a`, the best first. */

    /* The pages of `b` by their key in the present band, in chains that end in SG_NONE. */
    unsigned slot_bits;
    uint32_t *latest;
    Entry *entries;
    uint32_t *wanted; /* The keys of the pages of `a`. */
} Search;

double sg_content_similarity(const SgPageContent *a, const SgPageContent *b) {
    if (a->own_words == 0 || b->own_words == 0)
        return 0;
    if (a->own_hash == b->own_hash)
        return 1;
    double estimate = sg_sketch_similarity(&a->sketch, &b->sketch);
    return MIN(estimate, 1 - 1.0 / SG_SKETCH_BINS);
}

/* A band's bins lie far apart, as neighbours may have borrowed from each other. One more band holds
 * the exact hash, so that equal pages find each other in a crowd of similar ones. */
static uint32_t band_key(const SgPageContent *page, unsigned band) {
    if (band == BANDS)
        return (uint32_t)page->own_hash;
    uint32_t key = 0;
    for (unsigned bin = band; bin < SG_SKETCH_BINS; bin += BANDS)
        key = key << 8 | page->sketch.bins[bin];
    return key;
}

static uint32_t *chain_of(const Search *search, uint32_t key) {
    return &search->latest[key >> (32 - search->slot_bits)];
}

static bool takes_part(const Search *search, const SgContent *content, uint32_t page) {
    return content->pages[page].own_words > 0 && (!search->only || search->only[page]);
}

static void insert(const Search *search, uint32_t page, uint32_t key) {
    uint32_t *chain = chain_of(search, key);
    search->entries[page] = (Entry){key, *chain};
    *chain = page;
}

static void compare(const Search *search, uint32_t a, uint32_t b) {
    Match *matches = search->matches[a];
    for (unsigned i = 0; i < MOST_MATCHES && matches[i].similarity > 0; i++)
        if (matches[i].page == b)
            return;
    Match match = {b, (float)sg_content_similarity(&search->a->pages[a], &search->b->pages[b])};
    if (match.similarity < search->least)
        return;
    for (unsigned i = 0; i < MOST_MATCHES; i++)
        if (match.similarity > matches[i].similarity) {
            memmove(&matches[i + 1], &matches[i], (MOST_MATCHES - 1 - i) * sizeof *matches);
            matches[i] = match;
            return;
        }
}

static void look_up(const Search *search, uint32_t page, uint32_t key) {
    uint32_t other = *chain_of(search, key);
    for (unsigned tries = 0; other != SG_NONE && tries < MOST_TRIES; tries++) {
        if (search->entries[other].key == key)
            compare(search, page, other);
        other = search->entries[other].earlier;
    }
}

/* The chains of a large site do not fit the cache. */
SG_PREFETCHER void look_ahead(const Search *search, uint32_t page) {
    if (page + 2 * AHEAD >= search->a->page_count)
        return;
    __builtin_prefetch(chain_of(search, search->wanted[page + 2 * AHEAD]));
    uint32_t latest = *chain_of(search, search->wanted[page + AHEAD]);
    __builtin_prefetch(&search->entries[latest == SG_NONE ? 0 : latest]);
}

static void search_band(const Search *search, unsigned band) {
    memset(search->latest, 0xFF, sizeof *search->latest << search->slot_bits);
    bool is_within = search->a == search->b;
    for (uint32_t page = 0; !is_within && page < search->b->page_count; page++)
        if (takes_part(search, search->b, page))
            insert(search, page, band_key(&search->b->pages[page], band));
    for (uint32_t page = 0; page < search->a->page_count; page++)
        search->wanted[page] = band_key(&search->a->pages[page], band);
    for (uint32_t page = 0; page < search->a->page_count; page++) {
        look_ahead(search, page);
        if (!takes_part(search, search->a, page))
            continue;
        look_up(search, page, search->wanted[page]);
        if (is_within)
            insert(search, page, search->wanted[page]);
    }
}

static int most_similar_first(const void *left, const void *right) {
    const SgSimilarPair *a = left, *b = right;
    return (a->similarity < b->similarity) - (a->similarity > b->similarity);
}

static GArray *find_pairs(const SgContent *a, const SgContent *b, const bool *only, double least) {
    unsigned slot_bits = g_bit_storage(b->page_count) + 1;
    g_autofree uint32_t *latest = g_new(uint32_t, (size_t)1 << slot_bits);
    g_autofree Entry *entries = g_new(Entry, (size_t)b->page_count + 1);
    g_autofree uint32_t *wanted = g_new(uint32_t, a->page_count);
    g_autofree void *matches = g_new0(Match, (size_t)a->page_count * MOST_MATCHES);
    const Search search = {a, b, only, least, matches, slot_bits, latest, entries, wanted};
    for (unsigned band = 0; band <= BANDS; band++)
        search_band(&search, band);

    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(SgSimilarPair));
    for (uint32_t page = 0; page < a->page_count; page++)
        for (unsigned i = 0; i < MOST_MATCHES && search.matches[page][i].similarity > 0; i++) {
            const Match *match = &search.matches[page][i];
            SgSimilarPair pair = {page, match->page, match->similarity};
            g_array_append_val(pairs, pair);
        }
    g_array_sort(pairs, most_similar_first);
    return pairs;
}

GArray *sg_content_similar_pairs(const SgContent *a, const SgContent *b, double least) {
    return find_pairs(a, b, NULL, least);
}

GArray *sg_content_similar_pairs_among(const SgContent *content, const bool *only, double least) {
    return find_pairs(content, content, only, least);
}
