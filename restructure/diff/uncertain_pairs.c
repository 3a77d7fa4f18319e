#include "restructure/diff/uncertain_pairs.h"

#include "restructure/diff/near_copies.h"

#include <string.h>

/* The page that `page` is taken to have gone to, on evidence other than addresses; or SG_NONE. */
static uint32_t inferred_target(const SgPairing *pairing, uint32_t page) {
    const SgPageMatch *page_match = &pairing->matches[page];
    if (page_match->is_guess)
        return SG_NONE;
    return page_match->basis >= SG_BY_CONTENT ? pairing->old->partners[page]
                                              : page_match->successor;
}

/* Whether a page that could be indexed went, under another name, to one that cannot. On a staging
 * site no page can. */
static bool went_to_noindex(const SgPairing *pairing, uint32_t page, uint32_t target) {
    const SgVersion *old = pairing->old, *new = pairing->new;
    return !sg_version_is_noindex(old, page) && sg_version_is_noindex(new, target) &&
           !sg_version_is_noindex(new, 0) &&
           sg_path_name_hash(old->paths[page]) != sg_path_name_hash(new->paths[target]);
}

/* A page with noindex that is much like another is probably a copy, though nothing says of
 * which. */
static bool mark_noindex_targets(SgPairing *pairing, unsigned threads, GError **error) {
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(SgSimilarPair));
    for (uint32_t page = 0; page < pairing->old->page_count; page++) {
        SgSimilarPair pair = {page, inferred_target(pairing, page),
                              pairing->matches[page].similarity};
        if (pair.b != SG_NONE && went_to_noindex(pairing, page, pair.b))
            g_array_append_val(pairs, pair);
    }
    g_auto(SgNearCopies) near_copies = {0};
    if (!sg_near_copies_find(pairing, pairs, threads, &near_copies, error))
        return false;
    for (guint i = 0; i < pairs->len; i++) {
        const SgSimilarPair *pair = &g_array_index(pairs, SgSimilarPair, i);
        pairing->matches[pair->a].is_guess =
            near_copies.new_closest[pair->b] >= SG_MIN_COPY_SIMILARITY;
    }
    return true;
}

static bool was_merged_by_text(const SgPageMatch *page_match) {
    return page_match->basis == SG_BY_CONTENT && page_match->successor != SG_NONE;
}

/* A quick test that spares most comparisons the cost of finding the roles. */
static bool may_involve_listing(const SgPairing *pairing, uint32_t page, uint32_t target) {
    const SgVersion *old = pairing->old, *new = pairing->new;
    return strcmp(old->urls[page].title, new->urls[target].title) != 0 &&
           (was_merged_by_text(&pairing->matches[page]) ||
            sg_path_final_number(old->paths[page]) >= 0 ||
            sg_path_final_number(new->paths[target]) >= 0);
}

/* The text of a listing comes from its entries, so two that show the same entries need not be the
 * same page. A later page must follow its first page. */
static bool mark_listing_pairs(SgPairing *pairing, unsigned threads, GError **error) {
    for (uint32_t page = 0; page < pairing->old->page_count; page++) {
        uint32_t target = inferred_target(pairing, page);
        if (target == SG_NONE || !may_involve_listing(pairing, page, target))
            continue;
        const SgRoles *old = sg_version_roles(pairing->old, threads, error);
        const SgRoles *new = old ? sg_version_roles(pairing->new, threads, error) : NULL;
        if (!new)
            return false;
        uint32_t old_first = sg_first_page(old, page), new_first = sg_first_page(new, target);
        SgPageMatch *page_match = &pairing->matches[page];
        if (old_first != page || new_first != target)
            page_match->is_guess =
                old_first == page || pairing->old->partners[old_first] != new_first;
        else
            page_match->is_guess =
                was_merged_by_text(page_match) && sg_is_generated(&old->pages[page]);
    }
    return true;
}

bool sg_mark_uncertain_pairs(SgPairing *pairing, unsigned threads, GError **error) {
    return mark_noindex_targets(pairing, threads, error) &&
           mark_listing_pairs(pairing, threads, error);
}
