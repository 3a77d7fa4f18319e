#include "metrics/migration/content_pairing.h"

#include "metrics/migration/contents.h"
#include "metrics/migration/edits.h"
#include "metrics/migration/fingerprints.h"
#include "page/strings.h"

static const double LEAST_FOR_PARTNER = 0.5;
static const double LEAST_WITH_TITLE = 0.2;

/* A page that the other crawl knows by its own address, but left alone, has not moved. */
static bool may_have_moved(const SgVersion *version, uint32_t page, const SgVersion *other) {
    return sg_version_is_single(version, page) &&
           (!version->unknown[page] ||
            sg_version_find_either(other, version->paths[page]) == SG_NONE);
}

static bool *movable_pages(const SgVersion *version, const SgVersion *other, size_t *count) {
    bool *movable = g_new0(bool, version->page_count + 1);
    *count = 0;
    for (uint32_t page = 0; page < version->page_count; page++)
        *count += movable[page] = may_have_moved(version, page, other);
    return movable;
}

static void join_if_single(SgPairing *pairing, uint32_t old, uint32_t new, SgBasis basis,
                           double likeness) {
    if (!sg_version_is_single(pairing->old, old) || !sg_version_is_single(pairing->new, new) ||
        (pairing->old->unknown[old] && pairing->new->unknown[new]))
        return;
    sg_pairing_join(pairing, old, new, basis);
    pairing->fates[old].likeness = likeness;
}

typedef struct {
    uint64_t key;
    uint32_t page;
} Keyed;

static int compare_keyed(const void *a, const void *b) {
    const Keyed *left = a, *right = b;
    if (left->key != right->key)
        return left->key < right->key ? -1 : 1;
    return (left->page > right->page) - (left->page < right->page);
}

static GArray *sort_by_key(const SgVersion *version, const SgVersion *other, const uint64_t *keys,
                           bool with_name) {
    GArray *sorted = g_array_new(FALSE, FALSE, sizeof(Keyed));
    for (uint32_t page = 0; page < version->page_count; page++) {
        if (keys[page] == 0 || !may_have_moved(version, page, other))
            continue;
        Keyed keyed = {keys[page] + (with_name ? sg_path_name_hash(version->paths[page]) : 0),
                       page};
        g_array_append_val(sorted, keyed);
    }
    g_array_sort(sorted, compare_keyed);
    return sorted;
}

/* A new array of SgSimilarPair: single pages of equal key, and of equal name too if `with_name`.
 * Where several share a key, they pair in the order of their URLs. */
static GArray *pairs_of_equal_key(const SgPairing *pairing, const uint64_t *old_keys,
                                  const uint64_t *new_keys, bool with_name) {
    g_autoptr(GArray) old = sort_by_key(pairing->old, pairing->new, old_keys, with_name);
    g_autoptr(GArray) new = sort_by_key(pairing->new, pairing->old, new_keys, with_name);
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(SgSimilarPair));
    for (guint i = 0, k = 0; i < old->len && k < new->len;) {
        Keyed a = g_array_index(old, Keyed, i), b = g_array_index(new, Keyed, k);
        if (a.key == b.key)
            g_array_append_vals(pairs, &(SgSimilarPair){a.page, b.page, 1}, 1);
        i += a.key <= b.key;
        k += b.key <= a.key;
    }
    return pairs;
}

static void join_equal_keys(SgPairing *pairing, const uint64_t *old_keys,
                            const uint64_t *new_keys) {
    for (int with_name = true; with_name >= false; with_name--) {
        g_autoptr(GArray) pairs = pairs_of_equal_key(pairing, old_keys, new_keys, with_name);
        for (guint i = 0; i < pairs->len; i++) {
            const SgSimilarPair *pair = &g_array_index(pairs, SgSimilarPair, i);
            join_if_single(pairing, pair->a, pair->b, SG_BY_CONTENT, 1);
        }
    }
}

static bool pair_by_fingerprint(SgPairing *pairing, SgPrintKind kind, unsigned threads,
                                GError **error) {
    const SgVersion *old = pairing->old, *new = pairing->new;
    size_t count;
    g_autofree bool *old_wanted = movable_pages(old, new, &count);
    g_autofree bool *new_wanted = movable_pages(new, old, &count);
    for (uint32_t page = 0; page < old->page_count; page++)
        if (sg_pairing_continues(pairing, page) && !pairing->fates[page].same_text)
            old_wanted[page] = new_wanted[old->partners[page]] = true;
    g_autofree uint64_t *old_prints = sg_fingerprints(old->site, old_wanted, kind, threads, error);
    g_autofree uint64_t *new_prints =
        old_prints ? sg_fingerprints(new->site, new_wanted, kind, threads, error) : NULL;
    if (!new_prints)
        return false;
    join_equal_keys(pairing, old_prints, new_prints);
    for (uint32_t page = 0; page < old->page_count; page++)
        if (old_prints[page] != 0 && old->partners[page] != SG_NONE)
            pairing->fates[page].same_text = old_prints[page] == new_prints[old->partners[page]];
    return true;
}

static uint64_t *own_text_keys(const SgContent *content) {
    uint64_t *keys = g_new0(uint64_t, content->page_count + 1);
    for (uint32_t page = 0; page < content->page_count; page++)
        if (content->pages[page].own_words >= SG_LEAST_TELLING_WORDS)
            keys[page] = content->pages[page].own_hash;
    return keys;
}

static uint64_t *title_keys(const SgVersion *version) {
    uint64_t *keys = g_new0(uint64_t, version->page_count + 1);
    for (uint32_t page = 0; page < version->page_count; page++)
        if (*version->urls[page].title)
            keys[page] = sg_string_hash(version->urls[page].title);
    return keys;
}

static GHashTable *shared_titles(const SgVersion *version) {
    g_autoptr(GHashTable) seen = g_hash_table_new(sg_string_hash, g_str_equal);
    GHashTable *shared = g_hash_table_new(sg_string_hash, g_str_equal);
    for (uint32_t page = 0; page < version->page_count; page++)
        if (!g_hash_table_add(seen, (char *)version->urls[page].title))
            g_hash_table_add(shared, (char *)version->urls[page].title);
    return shared;
}

/* A rewritten page is known by its title, together with its name or a part of its text. A page with
 * hardly any text of its own, such as a table of contents, by a title that no other has. */
static void pair_by_title(SgPairing *pairing, const SgContents *contents) {
    g_autofree uint64_t *old_keys = title_keys(pairing->old);
    g_autofree uint64_t *new_keys = title_keys(pairing->new);
    g_autoptr(GHashTable) shared = shared_titles(pairing->old);
    for (int with_name = true; with_name >= false; with_name--) {
        g_autoptr(GArray) pairs = pairs_of_equal_key(pairing, old_keys, new_keys, with_name);
        for (guint i = 0; i < pairs->len; i++) {
            const SgSimilarPair *pair = &g_array_index(pairs, SgSimilarPair, i);
            const SgPageContent *old = &contents->old->pages[pair->a];
            const SgPageContent *new = &contents->new->pages[pair->b];
            double similarity = sg_content_similarity(old, new);
            bool title_tells = MIN(old->own_words, new->own_words) < SG_LEAST_TELLING_WORDS &&
                               !g_hash_table_contains(shared, pairing->old->urls[pair->a].title);
            if (with_name || title_tells || similarity >= LEAST_WITH_TITLE)
                join_if_single(pairing, pair->a, pair->b, SG_BY_TITLE, similarity);
        }
    }
}

static bool pair_by_similarity(SgPairing *pairing, unsigned threads, GError **error) {
    size_t old_count, new_count;
    g_autofree bool *old = movable_pages(pairing->old, pairing->new, &old_count);
    g_autofree bool *new = movable_pages(pairing->new, pairing->old, &new_count);
    if (old_count == 0 || new_count == 0)
        return true;
    g_auto(SgContents) contents = {0};
    if (!sg_contents_scan(pairing, old, new, threads, &contents, error))
        return false;
    g_autofree uint64_t *old_keys = own_text_keys(contents.old);
    g_autofree uint64_t *new_keys = own_text_keys(contents.new);
    join_equal_keys(pairing, old_keys, new_keys);

    g_autoptr(GArray) pairs =
        sg_content_similar_pairs(contents.old, contents.new, LEAST_FOR_PARTNER);
    for (guint i = 0; i < pairs->len; i++) {
        const SgSimilarPair *pair = &g_array_index(pairs, SgSimilarPair, i);
        if (old_keys[pair->a] != 0)
            join_if_single(pairing, pair->a, pair->b, SG_BY_CONTENT, pair->similarity);
    }
    pair_by_title(pairing, &contents);
    for (uint32_t page = 0; page < pairing->old->page_count; page++) {
        uint32_t partner = pairing->old->partners[page];
        if (old[page] && partner != SG_NONE)
            pairing->fates[page].same_text =
                contents.old->pages[page].text_hash == contents.new->pages[partner].text_hash;
    }
    return true;
}

bool sg_pair_by_content(SgPairing *pairing, unsigned threads, GError **error) {
    for (SgPrintKind kind = 0; kind < SG_PRINT_KIND_COUNT; kind++)
        if (!pair_by_fingerprint(pairing, kind, threads, error))
            return false;
    return pair_by_similarity(pairing, threads, error) && sg_count_edits(pairing, threads, error);
}
