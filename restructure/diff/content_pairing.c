/* Titles and names come before the text, since they alone tell near-copies apart. */
#include "restructure/diff/content_pairing.h"

#include "page/strings.h"
#include "restructure/diff/equal_keys.h"
#include "restructure/diff/listings.h"
#include "restructure/diff/near_copies.h"
#include "restructure/diff/titles.h"

#include <string.h>

static const double MIN_SIMILARITY = 0.5;
static const double MIN_SIMILARITY_WITH_TITLE = 0.2;

typedef struct {
    SgPairing *pairing;
    const SgNearCopies *movable; /* The pages that may have moved. */
    unsigned threads;
} Search;

/* What is known of two pages that have the same key. */
typedef struct {
    SgKeyMatch match;
    double similarity;
    bool is_short; /* One has too little text to go by. */
    bool same_name;
    bool is_numbered; /* Their name is just a number. */
} Evidence;

typedef enum { DIFFERENT_PAGES, SAME_PAGE, PERHAPS_SAME_PAGE } Verdict;
typedef Verdict PairRule(const Evidence *evidence);

static Verdict same_if(bool condition) {
    return condition ? SAME_PAGE : DIFFERENT_PAGES;
}

static Verdict by_unique_title(const Evidence *pair) {
    return same_if(pair->match == SG_KEY_IS_UNIQUE &&
                   (pair->same_name || pair->similarity >= MIN_SIMILARITY));
}

static Verdict by_title_and_name(const Evidence *pair) {
    return same_if(pair->match <= SG_KEY_IS_BEST && pair->similarity >= MIN_SIMILARITY);
}

static Verdict by_unique_name(const Evidence *pair) {
    return same_if(pair->match == SG_KEY_IS_UNIQUE && !pair->is_numbered &&
                   pair->similarity >= MIN_SIMILARITY);
}

/* A part of the text is left, or there is hardly any, as in a table of contents. */
static bool may_be_rewritten(const Evidence *pair) {
    return pair->is_short || pair->similarity >= MIN_SIMILARITY_WITH_TITLE;
}

static Verdict rewritten_by_unique_title(const Evidence *pair) {
    return same_if(pair->match == SG_KEY_IS_UNIQUE && may_be_rewritten(pair));
}

static Verdict rewritten_by_title_and_name(const Evidence *pair) {
    return pair->match <= SG_KEY_IS_BEST && may_be_rewritten(pair) ? SAME_PAGE : PERHAPS_SAME_PAGE;
}

static Verdict by_shared_title(const Evidence *pair) {
    return pair->similarity >= MIN_SIMILARITY_WITH_TITLE ? PERHAPS_SAME_PAGE : DIFFERENT_PAGES;
}

static Evidence evidence_for(const Search *search, const SgKeyedPair *pair) {
    const SgContents *contents = &search->movable->contents;
    const char *old_path = search->pairing->old->paths[pair->old];
    const char *new_path = search->pairing->new->paths[pair->new];
    return (Evidence){
        .match = pair->match,
        .similarity = sg_contents_similarity(contents, pair->old, pair->new),
        .is_short = MIN(contents->old->pages[pair->old].own_words,
                        contents->new->pages[pair->new].own_words) < SG_MIN_DISTINCTIVE_WORDS,
        .same_name = sg_path_name_hash(old_path) == sg_path_name_hash(new_path),
        .is_numbered = sg_path_name_is_number(old_path),
    };
}

static void pair_by_key(const Search *search, SgKeys keys, bool with_name, PairRule *rule) {
    keys.with_name = with_name;
    keys.contents = &search->movable->contents;
    g_autoptr(GArray) pairs = sg_pairs_of_equal_key(search->pairing, &keys);
    for (guint i = 0; i < pairs->len; i++) {
        const SgKeyedPair *pair = &g_array_index(pairs, SgKeyedPair, i);
        Evidence evidence = evidence_for(search, pair);
        Verdict verdict = rule(&evidence);
        SgPageMatch page_match = {
            evidence.similarity >= MIN_SIMILARITY ? SG_BY_CONTENT : SG_BY_TITLE,
            .similarity = evidence.similarity, .is_guess = verdict == PERHAPS_SAME_PAGE};
        if (verdict != DIFFERENT_PAGES)
            sg_pairing_join_moved(search->pairing, pair->old, pair->new, page_match);
    }
}

/* A new array with one key for all pages, so that their names alone count. */
static uint64_t *constant_keys(const SgPairing *pairing) {
    uint32_t count = MAX(pairing->old->page_count, pairing->new->page_count);
    uint64_t *keys = g_new(uint64_t, count + 1);
    for (uint32_t page = 0; page < count; page++)
        keys[page] = 1;
    return keys;
}

/* Numbered pages, such as those of a listing, share text with each other by chance. */
static bool text_identifies(const SgPairing *pairing, const SgNearCopies *near_copies, uint32_t old,
                            uint32_t new) {
    if (sg_is_only_page_with_text(near_copies, old, new))
        return true;
    double similarity = sg_contents_similarity(&near_copies->contents, old, new);
    long old_number = sg_path_final_number(pairing->old->paths[old]);
    long new_number = sg_path_final_number(pairing->new->paths[new]);
    if (old_number >= 0 && new_number >= 0 &&
        (old_number != new_number || similarity < SG_MIN_COPY_SIMILARITY))
        return false;
    return sg_similarity_is_distinctive(near_copies, old, new, similarity);
}

/* A new array of SgSimilarPair: unpaired pages that their text identifies among the pages that may
 * have moved, the most similar first. */
static GArray *similar_unpaired_pages(const Search *search) {
    const SgContents *contents = &search->movable->contents;
    g_autoptr(GArray) pairs =
        sg_content_similar_pairs(contents->old, contents->new, MIN_SIMILARITY);
    GArray *unpaired = g_array_new(FALSE, FALSE, sizeof(SgSimilarPair));
    for (guint i = 0; i < pairs->len; i++) {
        const SgSimilarPair *pair = &g_array_index(pairs, SgSimilarPair, i);
        if (contents->old->pages[pair->a].own_words >= SG_MIN_DISTINCTIVE_WORDS &&
            sg_version_is_unpaired(search->pairing->old, pair->a) &&
            sg_version_is_unpaired(search->pairing->new, pair->b) &&
            text_identifies(search->pairing, search->movable, pair->a, pair->b))
            g_array_append_vals(unpaired, pair, 1);
    }
    return unpaired;
}

/* The pages that stayed in place can be near-copies as well. */
static bool pair_by_text(const Search *search, GError **error) {
    g_autoptr(GArray) pairs = similar_unpaired_pages(search);
    g_auto(SgNearCopies) near_copies = {0};
    if (!sg_near_copies_find(search->pairing, pairs, search->threads, &near_copies, error))
        return false;
    for (guint i = 0; i < pairs->len; i++) {
        const SgSimilarPair *pair = &g_array_index(pairs, SgSimilarPair, i);
        if (text_identifies(search->pairing, &near_copies, pair->a, pair->b))
            sg_pairing_join_moved(search->pairing, pair->a, pair->b,
                                  (SgPageMatch){SG_BY_CONTENT, .similarity = pair->similarity});
    }
    return true;
}

/* A new array with a key for each copy, of its query and of the new page that is its original. */
static uint64_t *copy_keys(const SgVersion *version, bool is_old) {
    uint64_t *keys = g_new0(uint64_t, version->page_count + 1);
    for (uint32_t page = 0; page < version->page_count; page++) {
        uint32_t original = sg_version_original(version, page);
        uint32_t in_new = is_old ? version->partners[original] : original;
        if (original != page && in_new != SG_NONE)
            keys[page] =
                (uint64_t)in_new << 32 | sg_string_hash(strchrnul(version->paths[page], '?'));
    }
    return keys;
}

static Verdict by_original(const Evidence *pair) {
    return same_if(pair->match == SG_KEY_IS_UNIQUE);
}

static void pair_copies(const Search *search) {
    g_autofree uint64_t *old = copy_keys(search->pairing->old, true);
    g_autofree uint64_t *new = copy_keys(search->pairing->new, false);
    pair_by_key(search, (SgKeys){.old = old, .new = new}, false, by_original);
}

static bool pair_in_order_of_evidence(const Search *search, GError **error) {
    SgPairing *pairing = search->pairing;
    g_autoptr(GHashTable) common_words = sg_common_title_words(pairing);
    g_autofree uint64_t *old_titles = sg_title_keys(pairing->old);
    g_autofree uint64_t *new_titles = sg_title_keys(pairing->new);
    g_autofree uint64_t *old_short_titles = sg_short_title_keys(pairing->old, common_words);
    g_autofree uint64_t *new_short_titles = sg_short_title_keys(pairing->new, common_words);
    g_autofree uint64_t *constant = constant_keys(pairing);
    const SgKeys titles[] = {{.old = old_titles, .new = new_titles},
                             {.old = old_short_titles, .new = new_short_titles}};

    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        pair_by_key(search, titles[i], false, by_unique_title);
        pair_by_key(search, titles[i], true, by_title_and_name);
    }
    pair_by_key(search, (SgKeys){.old = constant, .new = constant}, true, by_unique_name);
    if (!sg_pair_listings(pairing, search->threads, error) || !pair_by_text(search, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        pair_by_key(search, titles[i], false, rewritten_by_unique_title);
        pair_by_key(search, titles[i], true, rewritten_by_title_and_name);
    }
    pair_copies(search);
    pair_by_key(search, titles[0], false, by_shared_title);
    return true;
}

bool sg_pair_by_content(SgPairing *pairing, unsigned threads, GError **error) {
    size_t old_count, new_count;
    g_autofree bool *old = sg_version_movable_pages(pairing->old, pairing->new, &old_count);
    g_autofree bool *new = sg_version_movable_pages(pairing->new, pairing->old, &new_count);
    if (old_count == 0 || new_count == 0)
        return sg_pair_listings(pairing, threads, error);
    g_auto(SgNearCopies) movable = {0};
    if (!sg_contents_scan(pairing, old, new, threads, &movable.contents, error))
        return false;
    sg_near_copies_measure(pairing, &movable);
    if (!pair_in_order_of_evidence(&(Search){pairing, &movable, threads}, error))
        return false;
    for (uint32_t page = 0; page < pairing->old->page_count; page++) {
        uint32_t partner = pairing->old->partners[page];
        if (old[page] && partner != SG_NONE && new[partner])
            pairing->matches[page].same_text = movable.contents.old->pages[page].text_hash ==
                                               movable.contents.new->pages[partner].text_hash;
    }
    return true;
}
