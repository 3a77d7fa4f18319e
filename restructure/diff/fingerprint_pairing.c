#include "restructure/diff/fingerprint_pairing.h"

#include "page/strings.h"
#include "restructure/diff/equal_keys.h"
#include "restructure/diff/fingerprints.h"

/* The pages that may have moved, and those with the same titles, which may have the same text. */
static bool *movable_pages_and_same_titles(const SgVersion *version, const SgVersion *other) {
    size_t count;
    bool *wanted = sg_version_movable_pages(version, other, &count);
    g_autoptr(GHashTable) titles = g_hash_table_new(sg_string_hash, g_str_equal);
    for (uint32_t page = 0; page < version->page_count; page++)
        if (wanted[page])
            g_hash_table_add(titles, (char *)version->urls[page].title);
    for (uint32_t page = 0; count > 0 && page < version->page_count; page++)
        wanted[page] = g_hash_table_contains(titles, version->urls[page].title);
    return wanted;
}

static void pair_equal_fingerprints(SgPairing *pairing, const SgKeys *fingerprints,
                                    bool may_guess) {
    g_autoptr(GArray) pairs = sg_pairs_of_equal_key(pairing, fingerprints);
    for (guint i = 0; i < pairs->len; i++) {
        const SgKeyedPair *pair = &g_array_index(pairs, SgKeyedPair, i);
        bool is_guess = pair->match == SG_KEY_IS_AMBIGUOUS;
        /* Several old pages may be empty shells, which only their parsed text can show. */
        if (pair->match != SG_KEY_HAS_ONE_TARGET && is_guess == may_guess)
            sg_pairing_join_moved(
                pairing, pair->old, pair->new,
                (SgPageMatch){SG_BY_CONTENT, .similarity = 1, .is_guess = is_guess});
    }
}

static bool pair_by_kind(SgPairing *pairing, SgFingerprintKind kind, unsigned threads,
                         GError **error) {
    const SgVersion *old = pairing->old, *new = pairing->new;
    g_autofree bool *old_wanted = movable_pages_and_same_titles(old, new);
    g_autofree bool *new_wanted = movable_pages_and_same_titles(new, old);
    for (uint32_t page = 0; page < old->page_count; page++)
        if (sg_pairing_is_best_match(pairing, page) && !pairing->matches[page].same_text)
            old_wanted[page] = new_wanted[old->partners[page]] = true;
    g_autofree uint64_t *old_hashes = sg_fingerprints(old->site, old_wanted, kind, threads, error);
    g_autofree uint64_t *new_hashes =
        old_hashes ? sg_fingerprints(new->site, new_wanted, kind, threads, error) : NULL;
    if (!new_hashes)
        return false;
    /* Ambiguous pairs are made only with the last kind of fingerprint. */
    for (int may_guess = false; may_guess <= (kind + 1 == SG_FINGERPRINT_KIND_COUNT); may_guess++) {
        pair_equal_fingerprints(pairing, &(SgKeys){old_hashes, new_hashes, .with_name = true},
                                may_guess);
        pair_equal_fingerprints(pairing, &(SgKeys){old_hashes, new_hashes, .with_name = false},
                                may_guess);
    }
    for (uint32_t page = 0; page < old->page_count; page++)
        if (old_hashes[page] != 0 && old->partners[page] != SG_NONE)
            pairing->matches[page].same_text |= old_hashes[page] == new_hashes[old->partners[page]];
    return true;
}

bool sg_pair_by_fingerprint(SgPairing *pairing, unsigned threads, GError **error) {
    for (SgFingerprintKind kind = 0; kind < SG_FINGERPRINT_KIND_COUNT; kind++)
        if (!pair_by_kind(pairing, kind, threads, error))
            return false;
    return true;
}
