#include "crawl/unreached.h"

#include "graph/address.h"
#include "graph/settings.h"

#include <string.h>

/* "/news" for /news/2031/a.html, and "" for /a.html, as a new string. */
static char *top_folder(const SgUrlRecord *record) {
    const char *path = sg_address_of(record->url).path;
    size_t length = 1 + strcspn(path + 1, "/?");
    return g_strndup(path, path[length] == '/' ? length : 0);
}

/* A page such as /basket or /private.html lists nothing. */
static bool may_be_list(const SgUrlRecord *record) {
    return strpbrk(sg_address_of(record->url).path + 1, "/?0123456789");
}

static void mark_linked_pages(SgSite *site) {
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        for (size_t i = site->links->count;
             i-- > 0 && site->links->items[i].source >= site->graph->node_count;) {
            const SgLink *link = &site->links->items[i];
            uint32_t target = sg_url_landing(site->urls, link->target);
            if (sg_url_is_unreached_page(&site->urls[link->source]) &&
                target >= site->graph->node_count && target < sg_site_page_count(site) &&
                !sg_url_is_unreached_page(&site->urls[target])) {
                site->urls[target].flags |= SG_URL_UNREACHED;
                has_spread = true;
            }
        }
    }
}

/* A list that was left out is taken to lead to the pages of its own folder, if there are any
 * outside the graph; and otherwise, like a blog's tags, to any page. */
void sg_mark_unreached_pages(SgSite *site) {
    if (site->info.orphan_count == 0 || !sg_crawl_filter_hides_links(site))
        return;
    uint32_t first = site->graph->node_count, end = sg_site_page_count(site);
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t page = first; page < end; page++)
        g_hash_table_insert(folders, top_folder(&site->urls[page]), GINT_TO_POINTER(false));
    bool is_any = false;
    for (uint32_t url = end; url < site->url_count; url++) {
        const SgUrlRecord *record = &site->urls[url];
        if (!sg_url_is_filtered_page(record) || !may_be_list(record))
            continue;
        char *folder = top_folder(record);
        is_any |= !*folder || !g_hash_table_contains(folders, folder);
        g_hash_table_insert(folders, folder, GINT_TO_POINTER(true));
    }
    for (uint32_t page = first; page < end; page++) {
        g_autofree char *folder = top_folder(&site->urls[page]);
        if (is_any || g_hash_table_lookup(folders, folder))
            site->urls[page].flags |= SG_URL_UNREACHED;
    }
    mark_linked_pages(site);
    site->info.unreached_count = 0;
    for (uint32_t page = first; page < end; page++)
        site->info.unreached_count += sg_url_is_unreached_page(&site->urls[page]);
}
