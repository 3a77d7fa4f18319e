#include "restructure/audit/indexable.h"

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
