#include "crawl/fetch/cache.h"

#include "graph/responses.h"
#include "page/strings.h"

struct SgCache {
    const SgSite *site;
    GHashTable *records; /* By URL. */
    size_t *first_link;  /* For each URL, and one more. */
    uint32_t
        *target_index; /* For each URL: its place among the targets of the page being revived. */
    GArray *target_urls;
};

SgCache *sg_cache_new(SgSite *previous, GError **error) {
    if (!sg_site_urls(previous, error) || !sg_site_links(previous, error))
        return NULL;
    SgCache *cache = g_new(SgCache, 1);
    *cache = (SgCache){
        .site = previous,
        .records = g_hash_table_new(sg_string_hash, g_str_equal),
        .first_link = g_new0(size_t, (size_t)previous->url_count + 1),
        .target_index = g_new0(uint32_t, (size_t)previous->url_count + 1),
        .target_urls = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
    };
    for (size_t i = 0; i < previous->links->count; i++)
        cache->first_link[previous->links->items[i].source + 1]++;
    for (uint32_t url = 0; url < previous->url_count; url++) {
        cache->first_link[url + 1] += cache->first_link[url];
        SgUrlRecord *record = &previous->urls[url];
        if (record->kind == SG_URL_FILE || record->source_length > 0)
            g_hash_table_insert(cache->records, (char *)record->url, record);
    }
    return cache;
}

void sg_cache_free(SgCache *cache) {
    if (!cache)
        return;
    g_hash_table_unref(cache->records);
    g_free(cache->first_link);
    g_free(cache->target_index);
    g_array_unref(cache->target_urls);
    g_free(cache);
}

char *sg_cache_condition(SgCache *cache, const char *url) {
    const SgUrlRecord *record = g_hash_table_lookup(cache->records, url);
    if (!record)
        return NULL;
    SgUrlRecord headers_only = *record;
    headers_only.source_length = 0;
    g_autoptr(SgResponse) earlier = sg_response_new(url);
    if (!sg_response_read_stored(cache->site, &headers_only, earlier->headers, NULL))
        return NULL;
    g_strdelimit(earlier->headers->str, "\r", ' ');
    g_autofree char *tag = sg_response_header(earlier, "ETag");
    if (tag)
        return g_strconcat("If-None-Match: ", tag, NULL);
    /* A page that was served in the second of its last change may have changed again in it. */
    g_autofree char *modified = sg_response_header(earlier, "Last-Modified");
    g_autofree char *served = sg_response_header(earlier, "Date");
    return modified && g_strcmp0(modified, served) != 0
               ? g_strconcat("If-Modified-Since: ", modified, NULL)
               : NULL;
}

static uint32_t index_of_target(SgCache *cache, SgPage *page, uint32_t url) {
    uint32_t index = cache->target_index[url];
    if (index < page->targets->len && g_array_index(cache->target_urls, uint32_t, index) == url)
        return index;
    uint32_t text = sg_page_keep(page, cache->site->urls[url].url);
    g_array_append_val(page->targets, text);
    g_array_append_val(cache->target_urls, url);
    return cache->target_index[url] = page->targets->len - 1;
}

static SgPage *revive_page(SgCache *cache, const SgUrlRecord *record) {
    const SgSite *site = cache->site;
    SgPage *page = sg_page_new();
    page->title = sg_page_keep(page, record->title);
    page->noindex = record->flags & SG_URL_NOINDEX;
    if (record->canonical != SG_NONE)
        page->canonical = sg_page_keep(page, site->urls[record->canonical].url);
    g_array_set_size(cache->target_urls, 0);
    const size_t *first = &cache->first_link[record - site->urls];
    for (size_t i = first[0]; i < first[1]; i++) {
        const SgLink *link = &site->links->items[i];
        SgPageLink revived = {.target = index_of_target(cache, page, link->target),
                              .flags = link->flags};
        revived.anchor = sg_page_keep(page, site->links->texts[link->anchor]);
        revived.fragment = sg_page_keep(page, site->links->texts[link->fragment]);
        g_array_append_val(page->links, revived);
    }
    return page;
}

void sg_cache_revive(SgCache *cache, const char *url, SgResponse *response) {
    const SgUrlRecord *record = g_hash_table_lookup(cache->records, url);
    g_autoptr(GString) stored = g_string_new(NULL);
    if (!record || !sg_response_read_stored(cache->site, record, stored, NULL))
        return;
    response->status = record->status;
    response->size = record->size;
    response->is_unchanged = true;
    g_string_append_len(g_string_truncate(response->headers, 0), stored->str,
                        record->headers_length);
    if (record->source_length > 0) {
        response->source = g_string_erase(g_steal_pointer(&stored), 0, record->headers_length);
        response->page = revive_page(cache, record);
    }
}
