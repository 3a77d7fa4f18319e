#include "restructure/diff/successors.h"

#include "restructure/diff/near_copies.h"
#include "restructure/diff/titles.h"

static const double MIN_SIMILARITY = 0.2; /* Below it, the sketches say too little. */

/* Shares of the text of a page that is gone. */
static const double MIN_SHARE_FOR_SUCCESSOR = 0.5;
static const double MIN_SHARE_FOR_MERGE = 0.7;

enum { MAX_DIRECT_COMPARISONS = 1 << 20 };

/* How many words a new page has that it had not before. */
static uint32_t words_gained(const SgPairing *pairing, uint32_t page) {
    uint32_t partner = pairing->new->partners[page];
    if (partner != SG_NONE && pairing->matches[partner].successor == SG_NONE)
        return pairing->matches[partner].words_added;
    return pairing->new->unknown[page] ? 0 : UINT32_MAX;
}

/* Text moves to a page that is new or has grown. A removed duplicate may match a page that it was
 * linked with. */
static bool *possible_successors(const SgPairing *pairing, const bool *removed) {
    const SgVersion *old = pairing->old, *new = pairing->new;
    bool *possible = g_new0(bool, new->page_count + 1);
    for (uint32_t page = 0; page < new->page_count; page++)
        possible[page] = words_gained(pairing, page) > 0;
    const SgGraph *graph = old->graph;
    for (uint32_t source = 0; source < graph->node_count; source++) {
        for (uint32_t edge = graph->first[source]; edge < graph->first[source + 1]; edge++) {
            uint32_t target = graph->target[edge];
            uint32_t neighbour = old->partners[removed[source] ? target : source];
            if (removed[source] != removed[target] && neighbour != SG_NONE)
                possible[neighbour] = true;
        }
    }
    for (uint32_t page = 0; page < new->page_count; page++)
        possible[page] &= sg_version_is_representative(new, page) && !sg_version_is_copy(new, page);
    return possible;
}

/* How much of the text of the old page the new one has. */
static double share_of_text(const SgContents *contents, uint32_t old, uint32_t new) {
    const SgPageContent *removed = &contents->old->pages[old],
                        *successor = &contents->new->pages[new];
    double similarity = sg_content_similarity(removed, successor);
    if (removed->own_words < SG_MIN_DISTINCTIVE_WORDS || similarity < MIN_SIMILARITY)
        return 0;
    /* Converts the Jaccard index to containment. */
    double common =
        similarity / (1 + similarity) * ((double)removed->own_words + successor->own_words);
    return MIN(common / removed->own_words, 1);
}

static void consider_successor(SgPairing *pairing, const SgContents *contents, uint32_t old,
                               uint32_t new) {
    double share = share_of_text(contents, old, new);
    if (share >= MIN_SHARE_FOR_SUCCESSOR && share > pairing->matches[old].similarity) {
        pairing->matches[old].similarity = share;
        pairing->matches[old].successor = new;
    }
}

static GArray *pages_read(const SgContent *content) {
    GArray *pages = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t page = 0; page < content->page_count; page++)
        if (content->pages[page].is_read)
            g_array_append_val(pages, page);
    return pages;
}

/* The LSH index misses low similarities, such as that of a page and one twice its size. So if there
 * are few pages, all pairs are compared. */
static void choose_successors(SgPairing *pairing, const SgContents *contents) {
    g_autoptr(GArray) old = pages_read(contents->old);
    g_autoptr(GArray) new = pages_read(contents->new);
    if ((uint64_t)old->len * new->len <= MAX_DIRECT_COMPARISONS) {
        for (guint i = 0; i < old->len; i++)
            for (guint k = 0; k < new->len; k++)
                consider_successor(pairing, contents, g_array_index(old, uint32_t, i),
                                   g_array_index(new, uint32_t, k));
        return;
    }
    g_autoptr(GArray) pairs =
        sg_content_similar_pairs(contents->old, contents->new, MIN_SIMILARITY);
    for (guint i = 0; i < pairs->len; i++) {
        const SgSimilarPair *pair = &g_array_index(pairs, SgSimilarPair, i);
        consider_successor(pairing, contents, pair->a, pair->b);
    }
}

/* The entries of a listing drift from one numbered page to others, which merges nothing. */
static bool was_merged(const SgPairing *pairing, const SgNearCopies *near_copies, uint32_t page,
                       uint32_t own_words) {
    const SgPageMatch *page_match = &pairing->matches[page];
    double share = share_of_text(&near_copies->contents, page, page_match->successor);
    return page_match->similarity >= MIN_SHARE_FOR_MERGE &&
           words_gained(pairing, page_match->successor) >= own_words / 2 &&
           sg_path_final_number(pairing->old->paths[page]) < 0 &&
           (sg_is_only_page_with_text(near_copies, page, page_match->successor) ||
            sg_similarity_is_distinctive(near_copies, page, page_match->successor, share));
}

/* Whether a page had exactly the own text of its successor, as that is now or was before an edit.
 */
static bool had_same_text(const SgPairing *pairing, const SgNearCopies *near_copies, uint32_t page,
                          uint32_t successor) {
    const SgPageContent *old = near_copies->contents.old->pages;
    uint32_t successor_before = pairing->new->partners[successor];
    return sg_is_only_page_with_text(near_copies, page, successor) ||
           (successor_before != SG_NONE &&
            sg_content_similarity(&old[page], &old[successor_before]) == 1 &&
            near_copies->new_closest[successor] < 1);
}

/* A page that is merely similar may be another size of the same product. So may one with the same
 * own text, since a line such as "Size 8" passes for template where many products have it. */
static bool was_duplicate(const SgPairing *pairing, const SgNearCopies *near_copies, uint32_t page,
                          uint32_t successor) {
    SgTitleRelation titles =
        sg_title_relation(pairing->old->urls[page].title, pairing->new->urls[successor].title);
    if (had_same_text(pairing, near_copies, page, successor))
        return titles != SG_TITLES_NAME_VARIANTS;
    return titles == SG_TITLE_IS_NARROWER &&
           pairing->matches[page].similarity >= SG_MIN_COPY_SIMILARITY &&
           near_copies->new_closest[successor] < SG_MIN_COPY_SIMILARITY;
}

/* Makes a partner of each successor into which the text was merged, and notes which of the others
 * are guesses. */
static bool classify_successors(SgPairing *pairing, const SgContents *contents, unsigned threads,
                                GError **error) {
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(SgSimilarPair));
    for (uint32_t page = 0; page < pairing->old->page_count; page++) {
        SgSimilarPair pair = {page, pairing->matches[page].successor,
                              pairing->matches[page].similarity};
        if (pair.b != SG_NONE && !sg_version_is_copy(pairing->old, page))
            g_array_append_val(pairs, pair);
    }
    g_auto(SgNearCopies) near_copies = {0};
    if (!sg_near_copies_find(pairing, pairs, threads, &near_copies, error))
        return false;
    for (guint i = 0; i < pairs->len; i++) {
        const SgSimilarPair *pair = &g_array_index(pairs, SgSimilarPair, i);
        if (was_merged(pairing, &near_copies, pair->a, contents->old->pages[pair->a].own_words))
            sg_pairing_join(pairing, pair->a, pair->b, SG_BY_CONTENT);
        else
            pairing->matches[pair->a].is_guess =
                !was_duplicate(pairing, &near_copies, pair->a, pair->b);
    }
    return true;
}

bool sg_find_successors(SgPairing *pairing, unsigned threads, GError **error) {
    const SgVersion *old = pairing->old;
    g_autofree bool *removed = g_new0(bool, old->page_count + 1);
    bool any = false;
    for (uint32_t page = 0; page < old->page_count; page++)
        any |= removed[page] = sg_version_is_unpaired(old, page) && !old->unknown[page];
    if (!any)
        return true;
    g_autofree bool *possible = possible_successors(pairing, removed);
    g_auto(SgContents) contents = {0};
    if (!sg_contents_scan(pairing, removed, possible, threads, &contents, error))
        return false;
    choose_successors(pairing, &contents);
    return classify_successors(pairing, &contents, threads, error);
}
