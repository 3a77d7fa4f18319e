#include "restructure/audit/pagers.h"

#include "metrics/roles/roles.h"

#include <string.h>

/* A carousel has such numbers too, but does not list that many pages of one folder. */
enum { FEWEST_ENTRIES = 5 };

static bool is_second_page_button(const SgSite *site, const SgLink *link) {
    return link->target == link->source && link->fragment == 0 &&
           g_str_equal(site->links->texts[link->anchor], "2");
}

/* As a new string. A page's own last slash does not count. */
static char *folder_of(const SgUrlRecord *page) {
    size_t length = strcspn(page->url, "?#");
    length -= length > 0 && page->url[length - 1] == '/';
    const char *slash = memrchr(page->url, '/', length);
    return g_strndup(page->url, slash ? (size_t)(slash - page->url) : 0);
}

/* The first listing to claim a folder keeps it. */
static void claim_folders(const SgSite *site, uint32_t listing, GHashTable *listings) {
    const SgGraph *graph = site->graph;
    g_autoptr(GHashTable) entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t edge = graph->first[listing]; edge < graph->first[listing + 1]; edge++) {
        if (sg_is_linked_everywhere(site->graph, graph->target[edge]))
            continue;
        char *folder = folder_of(&site->urls[graph->target[edge]]);
        unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(entries, folder)) + 1;
        if (count == FEWEST_ENTRIES && !g_hash_table_contains(listings, folder))
            g_hash_table_insert(listings, g_strdup(folder), GUINT_TO_POINTER(listing));
        g_hash_table_replace(entries, folder, GUINT_TO_POINTER(count));
    }
}

uint32_t *sg_find_script_pagers(const SgSite *site) {
    uint32_t first = site->graph->node_count, count = sg_site_page_count(site) - first;
    g_autoptr(GHashTable) listings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; count > 0 && i < site->links->count; i++) {
        const SgLink *link = &site->links->items[i];
        if (link->source < first && is_second_page_button(site, link))
            claim_folders(site, link->source, listings);
    }
    uint32_t *pagers = g_new(uint32_t, (size_t)count + 1);
    for (uint32_t i = 0; i < count; i++) {
        g_autofree char *folder = folder_of(&site->urls[first + i]);
        void *listing;
        pagers[i] = g_hash_table_lookup_extended(listings, folder, NULL, &listing)
                        ? GPOINTER_TO_UINT(listing)
                        : SG_NONE;
    }
    return pagers;
}
