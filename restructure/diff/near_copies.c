#include "restructure/diff/near_copies.h"

#include <string.h>

enum { MAX_PAGES_TO_READ_ALL = 1000, NEIGHBOURS = 8 };
static const double MIN_SIZE_RATIO = 0.7;
static const double MIN_SIMILARITY = 0.3;

void sg_near_copies_clear(SgNearCopies *near_copies) {
    sg_contents_clear(&near_copies->contents);
    g_free(near_copies->old_closest);
    g_free(near_copies->new_closest);
}

static int compare_titles(const void *a, const void *b, void *urls) {
    const SgUrlRecord *records = urls;
    return strcmp(records[*(const uint32_t *)a].title, records[*(const uint32_t *)b].title);
}

/* Marks the pages of similar size that stand near one of the `seeds` in `order`. */
static void mark_neighbours(const SgUrlRecord *urls, const GArray *order, const bool *seeds,
                            bool *marked) {
    const uint32_t *pages = (const uint32_t *)order->data;
    for (guint i = 0; i < order->len; i++) {
        if (!seeds[pages[i]])
            continue;
        for (guint k = i - MIN(i, NEIGHBOURS); k < MIN(i + NEIGHBOURS + 1, order->len); k++) {
            uint64_t a = urls[pages[i]].size, b = urls[pages[k]].size;
            marked[pages[k]] |= (double)MIN(a, b) >= MIN_SIZE_RATIO * (double)MAX(a, b);
        }
    }
}

/* To read all of a large site takes longer than to crawl it. Near-copies have similar addresses or
 * titles, so there the pages are read that sort next to the `seeds` by either. */
static bool *pages_to_read(const SgVersion *version, const bool *seeds) {
    bool *wanted = g_new0(bool, version->page_count + 1);
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t page = 0; page < version->page_count; page++) {
        if (!seeds[page] &&
            (!sg_version_is_representative(version, page) || sg_version_is_copy(version, page)))
            continue;
        g_array_append_val(order, page);
        wanted[page] = version->page_count <= MAX_PAGES_TO_READ_ALL;
    }
    mark_neighbours(version->urls, order, seeds, wanted);
    g_array_sort_with_data(order, compare_titles, (void *)version->urls);
    mark_neighbours(version->urls, order, seeds, wanted);
    return wanted;
}

/* Known copies are left out, or their originals would never seem unique. */
static double *closest_similarities(const SgVersion *version, const SgContent *content) {
    g_autofree bool *is_original = g_new(bool, content->page_count + 1);
    for (uint32_t page = 0; page < content->page_count; page++)
        is_original[page] = !sg_version_is_copy(version, page);
    double *closest = g_new0(double, content->page_count + 1);
    g_autoptr(GArray) pairs = sg_content_similar_pairs_among(content, is_original, MIN_SIMILARITY);
    for (guint i = 0; i < pairs->len; i++) {
        const SgSimilarPair *pair = &g_array_index(pairs, SgSimilarPair, i);
        closest[pair->a] = MAX(closest[pair->a], pair->similarity);
        closest[pair->b] = MAX(closest[pair->b], pair->similarity);
    }
    return closest;
}

void sg_near_copies_measure(const SgPairing *pairing, SgNearCopies *near_copies) {
    near_copies->old_closest = closest_similarities(pairing->old, near_copies->contents.old);
    near_copies->new_closest = closest_similarities(pairing->new, near_copies->contents.new);
}

bool sg_near_copies_find(const SgPairing *pairing, const GArray *pairs, unsigned threads,
                         SgNearCopies *near_copies, GError **error) {
    if (pairs->len == 0)
        return true;
    g_autofree bool *old_seeds = g_new0(bool, pairing->old->page_count + 1);
    g_autofree bool *new_seeds = g_new0(bool, pairing->new->page_count + 1);
    for (guint i = 0; i < pairs->len; i++) {
        const SgSimilarPair *pair = &g_array_index(pairs, SgSimilarPair, i);
        old_seeds[pair->a] = new_seeds[pair->b] = true;
    }
    g_autofree bool *old = pages_to_read(pairing->old, old_seeds);
    g_autofree bool *new = pages_to_read(pairing->new, new_seeds);
    if (!sg_contents_scan(pairing, old, new, threads, &near_copies->contents, error))
        return false;
    sg_near_copies_measure(pairing, near_copies);
    return true;
}

bool sg_is_only_page_with_text(const SgNearCopies *near_copies, uint32_t old, uint32_t new) {
    return near_copies->contents.old->pages[old].own_words >= SG_MIN_DISTINCTIVE_WORDS &&
           sg_contents_similarity(&near_copies->contents, old, new) == 1 &&
           near_copies->new_closest[new] < 1;
}

bool sg_similarity_is_distinctive(const SgNearCopies *near_copies, uint32_t old, uint32_t new,
                                  double similarity) {
    double closest = MAX(near_copies->old_closest[old], near_copies->new_closest[new]);
    return similarity > closest + SG_SIMILARITY_MARGIN;
}
