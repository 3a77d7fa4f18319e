#include "graph/indexing.h"

#include "graph/address.h"
#include "page/link_flags.h"

const char *sg_indexing_reason(SgIndexing indexing) {
    static const char *const reasons[] = {
        [SG_INDEXING_UNKNOWN] = "not fetched", [SG_INDEXING_BLOCKED] = "robots.txt",
        [SG_INDEXING_BROKEN] = "broken",       [SG_INDEXING_REDIRECT] = "redirect",
        [SG_INDEXING_NOINDEX] = "noindex",     [SG_INDEXING_CANONICAL] = "canonical",
        [SG_INDEXING_COPY] = "copy",           [SG_INDEXING_TOOL] = "tool",
    };
    return reasons[indexing];
}

bool *sg_find_forwarding(const SgSite *site) {
    bool *forwards = g_new0(bool, (size_t)site->url_count + 1);
    for (size_t i = 0; i < site->links->count; i++) {
        const SgLink *link = &site->links->items[i];
        if ((link->flags & SG_LINK_REFRESH) && link->target != link->source)
            forwards[link->source] = true;
    }
    return forwards;
}

bool sg_site_is_all_noindex(const SgSite *site) {
    uint32_t pages = sg_site_page_count(site), others = 0;
    for (uint32_t page = 0; page < pages; page++)
        others += !(site->urls[page].flags & SG_URL_NOINDEX);
    return pages > 0 && 10 * (uint64_t)others <= pages;
}

static bool has_external_canonical(const SgUrlRecord *urls, uint32_t url) {
    return urls[url].canonical != SG_NONE && urls[urls[url].canonical].kind == SG_URL_EXTERNAL;
}

/* A build folder or a preview names the public address of its pages as canonical. */
static bool is_published_elsewhere(const SgSite *site) {
    uint32_t pages = sg_site_page_count(site), count = 0;
    for (uint32_t page = 0; page < pages; page++)
        count += has_external_canonical(site->urls, page);
    return 2 * (uint64_t)count > pages;
}

static bool has_other_canonical(const SgUrlRecord *urls, uint32_t url, bool is_preview) {
    if (has_external_canonical(urls, url))
        return !is_preview && !g_str_equal(sg_address_of(urls[urls[url].canonical].url).path,
                                           sg_address_of(urls[url].url).path);
    return urls[url].canonical != SG_NONE && sg_url_landing(urls, urls[url].canonical) != url;
}

static SgIndexing *find_indexing(const SgSite *site, unsigned noindex_flag) {
    static const SgIndexing by_kind[SG_URL_KIND_COUNT] = {
        [SG_URL_REDIRECT] = SG_INDEXING_REDIRECT, [SG_URL_BROKEN] = SG_INDEXING_BROKEN,
        [SG_URL_BLOCKED] = SG_INDEXING_BLOCKED,   [SG_URL_SKIPPED] = SG_INDEXING_UNKNOWN,
        [SG_URL_EXTERNAL] = SG_INDEXING_UNKNOWN,  [SG_URL_COPY] = SG_INDEXING_COPY,
        [SG_URL_TOOL] = SG_INDEXING_TOOL,
    };
    g_autofree bool *forwards = sg_find_forwarding(site);
    bool is_preview = is_published_elsewhere(site);
    SgIndexing *indexing = g_new(SgIndexing, (size_t)site->url_count + 1);
    for (uint32_t url = 0; url < site->url_count; url++) {
        SgIndexing own = SG_INDEXABLE, of_kind = by_kind[site->urls[url].kind];
        if (forwards[url])
            own = SG_INDEXING_REDIRECT;
        else if (site->urls[url].flags & noindex_flag)
            own = SG_INDEXING_NOINDEX;
        else if (has_other_canonical(site->urls, url, is_preview))
            own = SG_INDEXING_CANONICAL;
        indexing[url] = own && of_kind ? MIN(own, of_kind) : MAX(own, of_kind);
    }
    return indexing;
}

SgIndexing *sg_find_indexing(const SgSite *site) {
    return find_indexing(site, SG_URL_NOINDEX);
}

SgIndexing *sg_find_intended_indexing(const SgSite *site) {
    return find_indexing(site, sg_site_is_all_noindex(site) ? 0 : SG_URL_NOINDEX);
}
