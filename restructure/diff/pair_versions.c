#include "restructure/diff/pair_versions.h"

#include "restructure/diff/content_pairing.h"
#include "restructure/diff/copies.h"
#include "restructure/diff/edits.h"
#include "restructure/diff/fingerprint_pairing.h"
#include "restructure/diff/raw_version.h"
#include "restructure/diff/successors.h"
#include "restructure/diff/uncertain_pairs.h"
#include "restructure/diff/unknown_pages.h"

#include <string.h>

typedef enum { EXACT_PATH, EITHER_PATH, REDIRECT_WITH_TITLE, REDIRECT, RULE_COUNT } AddressRule;

static uint32_t partner_by_rule(const SgPairing *pairing, uint32_t page, AddressRule rule) {
    const SgVersion *old = pairing->old, *new = pairing->new;
    uint32_t url =
        (rule == EXACT_PATH ? sg_version_find : sg_version_find_or_alias)(new, old->paths[page]);
    if (rule <= EITHER_PATH)
        return url < new->page_count && !new->ignored[url] ? new->representatives[url] : SG_NONE;
    uint32_t landing = sg_version_landing(new, url);
    /* A redirect to the home page means that the page is gone. */
    if (landing == SG_NONE || new->ignored[landing] ||
        (sg_version_is_home(new, landing) && !sg_version_is_home(old, page)))
        return SG_NONE;
    bool keeps_title = strcmp(old->urls[page].title, new->urls[landing].title) == 0;
    return rule == REDIRECT || keeps_title ? landing : SG_NONE;
}

static SgMatchBasis basis_of(const SgPairing *pairing, uint32_t page, AddressRule rule) {
    if (rule <= EITHER_PATH)
        return SG_BY_PATH;
    uint32_t url = sg_version_find_or_alias(pairing->new, pairing->old->paths[page]);
    return pairing->new->urls[url].kind == SG_URL_COPY ? SG_BY_COPY : SG_BY_REDIRECT;
}

static void pair_by_address(SgPairing *pairing) {
    for (AddressRule rule = 0; rule < RULE_COUNT; rule++) {
        for (uint32_t page = 0; page < pairing->old->page_count; page++) {
            uint32_t partner = sg_version_is_unpaired(pairing->old, page)
                                   ? partner_by_rule(pairing, page, rule)
                                   : SG_NONE;
            if (partner != SG_NONE)
                sg_pairing_join(pairing, page, partner, basis_of(pairing, page, rule));
        }
    }
}

static void pair_start_pages(SgPairing *pairing) {
    uint32_t old = sg_version_start(pairing->old), new = sg_version_start(pairing->new);
    if (old != SG_NONE && new != SG_NONE && sg_version_is_unpaired(pairing->old, old) &&
        sg_version_is_unpaired(pairing->new, new) &&
        strcmp(pairing->old->urls[old].title, pairing->new->urls[new].title) == 0)
        sg_pairing_join(pairing, old, new, SG_BY_TITLE);
}

static void copy_results_to_aliases(SgVersion *version) {
    for (uint32_t page = 0; page < version->page_count; page++) {
        version->partners[page] = version->partners[version->representatives[page]];
        version->unknown[page] = version->unknown[version->representatives[page]];
    }
}

static bool classify_alike(const SgPairing *pairing, unsigned threads, GError **error) {
    SgVersion *old = pairing->old, *new = pairing->new;
    if (old->site->info.is_classified == new->site->info.is_classified)
        return true;
    return new->site->info.is_classified ? sg_classify_like(old, new, threads, error)
                                         : sg_classify_like(new, old, threads, error);
}

static bool find_copies(const SgPairing *pairing, unsigned threads, GError **error) {
    return !sg_version_has_unpaired_page(pairing->old) ||
           (sg_find_copies(pairing->old, threads, error) &&
            sg_find_copies(pairing->new, threads, error));
}

static bool pair_moved_pages(SgPairing *pairing, unsigned threads, GError **error) {
    sg_mark_unfetched_pages(pairing->old, pairing->new);
    sg_mark_unfetched_pages(pairing->new, pairing->old);
    if (!sg_pair_by_fingerprint(pairing, threads, error) ||
        !sg_pair_by_content(pairing, threads, error) || !sg_count_edits(pairing, threads, error))
        return false;
    sg_mark_possibly_missed_pages(pairing->old, pairing->new);
    sg_mark_possibly_missed_pages(pairing->new, pairing->old);
    return true;
}

SgPairing *sg_pairing_new(SgSite *old, SgSite *new, const SgPairingOptions *options,
                          GError **error) {
    g_autoptr(SgPairing) pairing = g_new0(SgPairing, 1);
    if (!(pairing->old = sg_version_new(old, error)) ||
        !(pairing->new = sg_version_new(new, error)))
        return NULL;
    pairing->matches = g_new(SgPageMatch, pairing->old->page_count + 1);
    for (uint32_t page = 0; page < pairing->old->page_count; page++)
        pairing->matches[page] = (SgPageMatch){.successor = SG_NONE};

    if (!classify_alike(pairing, options->threads, error))
        return NULL;
    pair_by_address(pairing);
    pair_start_pages(pairing);
    if (!find_copies(pairing, options->threads, error) ||
        (!options->is_planned && !pair_moved_pages(pairing, options->threads, error)) ||
        !sg_find_successors(pairing, options->threads, error) ||
        !sg_mark_uncertain_pairs(pairing, options->threads, error))
        return NULL;
    copy_results_to_aliases(pairing->old);
    copy_results_to_aliases(pairing->new);
    for (uint32_t page = 0; page < pairing->old->page_count; page++)
        pairing->matches[page] = pairing->matches[pairing->old->representatives[page]];
    return g_steal_pointer(&pairing);
}
