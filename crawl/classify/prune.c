#include "crawl/classify/prune.h"

/* Keeps a URL and those that its record names. */
static void keep(const SgSiteBuilder *builder, bool *is_kept, uint32_t url) {
    for (; url != SG_NONE && !is_kept[url]; url = sg_site_builder_record(builder, url)->redirect) {
        is_kept[url] = true;
        SgUrlRecord *record = sg_site_builder_record(builder, url);
        if (record->kind == SG_URL_TOOL || record->kind == SG_URL_BROKEN)
            record->canonical = SG_NONE;
    }
}

void sg_prune_links_of_non_pages(SgSiteBuilder *builder) {
    SgLink *links = (SgLink *)builder->links->data;
    uint32_t count = 0;
    for (uint32_t i = 0; i < builder->links->len; i++)
        if (sg_site_builder_record(builder, links[i].source)->kind == SG_URL_PAGE)
            links[count++] = links[i];
    if (count == builder->links->len)
        return;
    g_array_set_size(builder->links, count);

    g_autofree bool *is_kept = g_new0(bool, builder->urls->len);
    for (uint32_t i = 0; i < count; i++)
        keep(builder, is_kept, links[i].target);
    for (uint32_t url = 0; url < builder->urls->len; url++) {
        const SgUrlRecord *record = sg_site_builder_record(builder, url);
        if (record->kind == SG_URL_PAGE || (record->flags & SG_URL_NAMED))
            keep(builder, is_kept, url);
    }
    for (uint32_t url = 0; url < builder->urls->len; url++)
        if (is_kept[url])
            keep(builder, is_kept, sg_site_builder_record(builder, url)->canonical);
    for (uint32_t url = 0; url < builder->urls->len; url++)
        if (!is_kept[url])
            sg_site_builder_discard(builder, url);
}
