#include "restructure/audit/indexable.h"

#include "page/page.h"

bool *sg_find_forwarding(const SgSite *site) {
    bool *forwards = g_new0(bool, (size_t)site->url_count + 1);
    for (size_t i = 0; i < site->links->count; i++) {
        const SgLink *link = &site->links->items[i];
        if ((link->flags & SG_LINK_REFRESH) && link->target != link->source)
            forwards[link->source] = true;
    }
    return forwards;
}

/* A canonical URL on another host is mostly the public address of this very page. */
static bool has_other_canonical(const SgUrlRecord *urls, uint32_t url) {
    uint32_t canonical = urls[url].canonical;
    return canonical != SG_NONE && urls[canonical].kind != SG_URL_EXTERNAL &&
           sg_url_landing(urls, canonical) != url;
}

/* Whether nearly all pages are noindex, as on a staging site. The flag then says nothing about any
 * one page. */
static bool is_all_noindex(const SgSite *site) {
    uint32_t pages = sg_site_page_count(site), indexable = 0;
    for (uint32_t page = 0; page < pages; page++)
        indexable += !(site->urls[page].flags & SG_URL_NOINDEX);
    return 10 * (uint64_t)indexable <= pages;
}

bool *sg_find_indexable(const SgSite *site, const bool *forwards) {
    unsigned noindex_flag = is_all_noindex(site) ? 0 : SG_URL_NOINDEX;
    bool *indexable = g_new(bool, (size_t)site->url_count + 1);
    for (uint32_t url = 0; url < site->url_count; url++)
        indexable[url] = !forwards[url] && !(site->urls[url].flags & noindex_flag) &&
                         !has_other_canonical(site->urls, url);
    return indexable;
}

bool *sg_find_shown(const SgSite *site, const SgUrlFilter *filter) {
    bool *shown = g_new(bool, (size_t)site->url_count + 1);
    for (uint32_t url = 0; url < site->url_count; url++)
        shown[url] = !filter || !sg_url_filter_refusal(filter, site->urls[url].url);
    return shown;
}

bool *sg_find_audited(const SgSite *site, const SgRoles *roles, const bool *forwards,
                      const bool *shown) {
    bool *audited = sg_find_indexable(site, forwards);
    for (uint32_t url = 0; url < site->url_count; url++)
        audited[url] &=
            shown[url] && url < roles->page_count && !sg_is_generated(&roles->pages[url]);
    return audited;
}
