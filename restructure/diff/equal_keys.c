#include "restructure/diff/equal_keys.h"

#include "restructure/diff/titles.h"

#include <math.h>

enum { MAX_COMPARISONS = 64 * 64 }; /* Among the pages of one key. */

typedef struct {
    uint64_t key;
    uint32_t page;
} KeyedPage;

/* The pages of one version that share a key. */
typedef struct {
    const SgVersion *version;
    const SgVersion *other;
    const KeyedPage *pages;
    size_t count;
} Group;

/* How well two pages with the same key match. */
typedef struct {
    double similarity; /* NAN if a text was not read. */
    unsigned shared_path_words;
} PairScore;

static int compare_keyed(const void *a, const void *b) {
    const KeyedPage *left = a, *right = b;
    if (left->key != right->key)
        return left->key < right->key ? -1 : 1;
    return (left->page > right->page) - (left->page < right->page);
}

static GArray *sort_by_key(const SgVersion *version, const uint64_t *keys, bool with_name) {
    GArray *sorted = g_array_new(FALSE, FALSE, sizeof(KeyedPage));
    for (uint32_t page = 0; page < version->page_count; page++) {
        if (keys[page] == 0 || !sg_version_is_representative(version, page))
            continue;
        uint64_t name = with_name ? sg_path_name_hash(version->paths[page]) : 0;
        KeyedPage keyed = {keys[page] + name + sg_version_is_copy(version, page), page};
        g_array_append_val(sorted, keyed);
    }
    g_array_sort(sorted, compare_keyed);
    return sorted;
}

/* The first place from `start` on whose page may have moved, or the size of the group. */
static size_t next_movable(const Group *group, size_t start) {
    while (start < group->count &&
           !sg_version_may_have_moved(group->version, group->pages[start].page, group->other))
        start++;
    return start;
}

static GPtrArray *path_words(const Group *group) {
    GPtrArray *words = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < group->count; i++) {
        const char *path = group->version->paths[group->pages[i].page];
        g_ptr_array_add(words, sg_word_hashes(path));
    }
    return words;
}

static double similarity_if_read(const SgContents *contents, uint32_t old, uint32_t new) {
    if (!contents || !contents->old->pages[old].is_read || !contents->new->pages[new].is_read)
        return NAN;
    return sg_contents_similarity(contents, old, new);
}

/* A new matrix with a row for each old page. */
static PairScore *score_pairs(const Group *old, const Group *new, const SgContents *contents) {
    g_autoptr(GPtrArray) old_words = path_words(old);
    g_autoptr(GPtrArray) new_words = path_words(new);
    PairScore *scores = g_new0(PairScore, old->count * new->count + 1);
    for (size_t i = 0; i < old->count; i++)
        for (size_t k = 0; k < new->count; k++)
            scores[i * new->count + k] =
                (PairScore){similarity_if_read(contents, old->pages[i].page, new->pages[k].page),
                            sg_count_shared_words(old_words->pdata[i], new_words->pdata[k])};
    return scores;
}

/* The text decides where it differs clearly, and otherwise the path. */
static bool is_better(PairScore a, PairScore b) {
    if (fabs(a.similarity - b.similarity) > SG_SIMILARITY_MARGIN)
        return a.similarity > b.similarity;
    return a.shared_path_words > b.shared_path_words;
}

/* Which of `count` scores that lie `stride` apart is better than all the others; `count` if
 * none. */
static size_t clear_best(const PairScore *scores, size_t count, size_t stride) {
    size_t best = 0;
    for (size_t i = 1; i < count; i++)
        if (is_better(scores[i * stride], scores[best * stride]))
            best = i;
    for (size_t i = 0; i < count; i++)
        if (i != best && !is_better(scores[best * stride], scores[i * stride]))
            return count;
    return best;
}

static void add_pair(GArray *pairs, KeyedPage old, KeyedPage new, SgKeyMatch match) {
    g_array_append_vals(pairs, &(SgKeyedPair){old.page, new.page, match}, 1);
}

static void add_best_pairs(GArray *pairs, const Group *old, const Group *new,
                           const SgContents *contents) {
    g_autofree PairScore *scores = score_pairs(old, new, contents);
    for (size_t i = next_movable(old, 0); i < old->count; i = next_movable(old, i + 1)) {
        size_t k = clear_best(scores + i * new->count, new->count, 1);
        if (k < new->count &&
            next_movable(new, k) == k &&clear_best(scores + k, old->count, new->count) == i)
            add_pair(pairs, old->pages[i], new->pages[k], SG_KEY_IS_BEST);
    }
}

static void add_pairs(GArray *pairs, const Group *old, const Group *new, const SgKeys *keys) {
    size_t i = next_movable(old, 0), k = next_movable(new, 0);
    if (i == old->count || k == new->count)
        return;
    SgKeyMatch match = new->count > 1   ? SG_KEY_IS_AMBIGUOUS
                       : old->count > 1 ? SG_KEY_HAS_ONE_TARGET
                                        : SG_KEY_IS_UNIQUE;
    if (match != SG_KEY_IS_UNIQUE && keys->with_name && old->count * new->count <= MAX_COMPARISONS)
        add_best_pairs(pairs, old, new, keys->contents);
    for (; i < old->count && k < new->count;
         i = next_movable(old, i + 1), k = next_movable(new, k + 1))
        add_pair(pairs, old->pages[i], new->pages[k], match);
}

/* Moves the group on to the next pages of `sorted` that have `key`, of which there may be none. */
static void advance(Group *group, const GArray *sorted, uint64_t key) {
    const KeyedPage *end = &g_array_index(sorted, KeyedPage, sorted->len);
    group->pages += group->count;
    while (group->pages < end && group->pages->key < key)
        group->pages++;
    for (group->count = 0; group->pages + group->count < end; group->count++)
        if (group->pages[group->count].key != key)
            break;
}

GArray *sg_pairs_of_equal_key(const SgPairing *pairing, const SgKeys *keys) {
    g_autoptr(GArray) old_sorted = sort_by_key(pairing->old, keys->old, keys->with_name);
    g_autoptr(GArray) new_sorted = sort_by_key(pairing->new, keys->new, keys->with_name);
    Group old = {pairing->old, pairing->new, (const KeyedPage *)old_sorted->data, 0};
    Group new = {pairing->new, pairing->old, (const KeyedPage *)new_sorted->data, 0};
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(SgKeyedPair));
    for (size_t done = 0; done < old_sorted->len && new_sorted->len > 0; done += old.count) {
        uint64_t key = g_array_index(old_sorted, KeyedPage, done).key;
        advance(&old, old_sorted, key);
        advance(&new, new_sorted, key);
        add_pairs(pairs, &old, &new, keys);
    }
    return pairs;
}
