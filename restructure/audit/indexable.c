#include "restructure/audit/indexable.h"

#include "graph/address.h"
#include "page/strings.h"
#include "page/url/url_path.h"

bool *sg_find_shown(const SgSite *site, const SgUrlFilter *filter) {
    bool *shown = g_new(bool, (size_t)site->url_count + 1);
    for (uint32_t url = 0; url < site->url_count; url++)
        shown[url] = !filter || !sg_url_filter_refusal(filter, site->urls[url].url);
    return shown;
}

bool *sg_find_audited(const SgSite *site, const SgRoles *roles, const bool *forwards,
                      const bool *shown) {
    g_autofree SgIndexing *indexing = sg_find_intended_indexing(site);
    bool *audited = g_new0(bool, (size_t)site->url_count + 1);
    for (uint32_t page = 0; page < roles->page_count; page++)
        audited[page] = indexing[page] == SG_INDEXABLE && !forwards[page] && shown[page] &&
                        !sg_is_generated(&roles->pages[page]);
    return audited;
}

bool sg_is_personal_page(const SgUrlRecord *record) {
    static const char names[] =
        "account basket cart checkout compare dashboard login log-in my-account profile register "
        "search sign-in signin sign-up signup wishlist anmelden kasse konto mein-konto suche "
        "warenkorb compte mon-compte panier recherche buscar carrito mi-cuenta carrello koszyk "
        "moje-konto winkelwagen";
    g_auto(SgUrlPath) path;
    sg_url_path_init(&path, sg_address_of(record->url).path);
    for (unsigned i = 0; i < path.segment_count; i++) {
        g_autofree char *name = g_strndup(path.segments[i], strcspn(path.segments[i], "."));
        if (*name && sg_list_has_word(names, name))
            return true;
    }
    return record->flags & SG_URL_LOGIN_FORM;
}
