#include "crawl/engine/alternates.h"

#include "crawl/engine/admission.h"

/* They wait until the links have run out, when it is known whether their source is a page. */
typedef struct {
    uint32_t source; /* SG_NONE for a sitemap. */
    const char *target;
} Named;

/* Returns the target as the crawl spells it, which the site builder keeps; or NULL. */
static const char *add(SgCrawler *crawler, uint32_t source, const char *reference,
                       const char *base) {
    g_autofree char *identity = sg_scope_identify(crawler->scope, reference, base);
    if (!identity)
        return NULL;
    g_autoptr(GString) url = g_string_new(identity);
    bool is_internal = sg_scope_fold(crawler->scope, url);
    Named named = {source, sg_site_builder_keep(crawler->recorder->builder, url->str)};
    if (!crawler->alternates)
        crawler->alternates = g_array_new(FALSE, FALSE, sizeof(Named));
    if (is_internal)
        g_array_append_val(crawler->alternates, named);
    return named.target;
}

void sg_alternates_add_page(SgCrawler *crawler, uint32_t url, const SgPage *page) {
    const SgReferences *references = page->references;
    for (guint i = 0; references && i < references->items->len; i++) {
        const SgReference *item = &g_array_index(references->items, SgReference, i);
        if (item->type == SG_REFERENCE_ALTERNATE)
            add(crawler, url, sg_reference_text(references, item->url), NULL);
    }
}

void sg_alternates_add_sitemap(SgCrawler *crawler, const SgSitemap *sitemap, const char *base) {
    for (guint i = 0; i < sitemap->alternates->len; i++) {
        const SgListedAlternate *listed = &g_array_index(sitemap->alternates, SgListedAlternate, i);
        g_autofree char *page =
            sg_scope_internal_url(crawler->scope, sitemap->pages->pdata[listed->page], base);
        const char *target = page ? add(crawler, SG_NONE, listed->href, base) : NULL;
        if (target)
            sg_site_builder_add_alternate(crawler->recorder->builder,
                                          &(SgSitemapAlternate){page, listed->language, target});
    }
}

bool sg_seed_from_alternates(SgCrawler *crawler) {
    g_autoptr(GArray) all = g_steal_pointer(&crawler->alternates);
    for (guint i = 0; all && i < all->len; i++) {
        const Named *named = &g_array_index(all, Named, i);
        if (named->source != SG_NONE &&
            sg_crawler_record(crawler, named->source)->kind != SG_URL_PAGE)
            continue;
        uint32_t url = sg_recorder_url(crawler->recorder, named->target);
        if (url != named->source && !(sg_crawler_record(crawler, url)->flags & SG_URL_ALTERNATE))
            sg_admit_named(crawler, url, SG_URL_ALTERNATE, 0);
    }
    return all;
}
