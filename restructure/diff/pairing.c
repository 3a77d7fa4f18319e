#include "restructure/diff/pairing.h"

void sg_pairing_join(SgPairing *pairing, uint32_t old_page, uint32_t new_page, SgMatchBasis basis) {
    pairing->old->partners[old_page] = new_page;
    pairing->matches[old_page].basis = basis;
    if (pairing->new->partners[new_page] == SG_NONE)
        pairing->new->partners[new_page] = old_page;
}

void sg_pairing_join_moved(SgPairing *pairing, uint32_t old_page, uint32_t new_page,
                           SgPageMatch page_match) {
    const SgVersion *old = pairing->old, *new = pairing->new;
    if (!sg_version_is_unpaired(old, old_page) || !sg_version_is_unpaired(new, new_page) ||
        (old->unknown[old_page] && new->unknown[new_page]) ||
        sg_version_is_copy(old, old_page) != sg_version_is_copy(new, new_page))
        return;
    page_match.successor = SG_NONE;
    pairing->matches[old_page] = page_match;
    sg_pairing_join(pairing, old_page, new_page, page_match.basis);
}

void sg_pairing_free(SgPairing *pairing) {
    if (!pairing)
        return;
    sg_version_free(pairing->old);
    sg_version_free(pairing->new);
    g_free(pairing->matches);
    g_free(pairing);
}
