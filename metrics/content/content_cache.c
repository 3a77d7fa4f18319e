#include "metrics/content/content_cache.h"

#include "graph/responses.h"
#include "page/url/public_url.h"

#include <stdatomic.h>
#include <xxhash.h>

enum { MAX_BYTES = 256 << 20 };

typedef struct {
    uint64_t key;
    SgPageBlocks blocks;
    SgPageFacts facts;
    bool has_looked_at_links;
} Entry;

/* What one thread needs to read a page. */
typedef struct {
    SgText *text;
    GStringChunk *fact_texts;
} Buffers;

struct SgContentCache {
    GAsyncQueue *idle_buffers;
    atomic_size_t bytes;
    GMutex mutex;
    GHashTable *entries; /* A set, by their keys. */
};

static void entry_free(void *data) {
    Entry *entry = data;
    sg_page_blocks_clear(&entry->blocks);
    sg_page_facts_clear(&entry->facts);
    g_free(entry);
}

static void buffers_free(void *data) {
    Buffers *buffers = data;
    sg_text_free(buffers->text);
    g_clear_pointer(&buffers->fact_texts, g_string_chunk_free);
    g_free(buffers);
}

SgContentCache *sg_content_cache_new(void) {
    SgContentCache *cache = g_new0(SgContentCache, 1);
    cache->idle_buffers = g_async_queue_new_full(buffers_free);
    cache->entries = g_hash_table_new_full(g_int64_hash, g_int64_equal, entry_free, NULL);
    g_mutex_init(&cache->mutex);
    return cache;
}

void sg_content_cache_free(SgContentCache *cache) {
    if (!cache)
        return;
    g_hash_table_unref(cache->entries);
    g_async_queue_unref(cache->idle_buffers);
    g_mutex_clear(&cache->mutex);
    g_free(cache);
}

/* A hash of all that the text and the facts depend on. */
static uint64_t key_of(const char *url, const char *headers, size_t headers_length,
                       const char *source, size_t source_length) {
    url = sg_public_url(url);
    uint64_t hash = XXH3_64bits_withSeed(headers, headers_length, XXH3_64bits(url, strlen(url)));
    return XXH3_64bits_withSeed(&hash, sizeof hash, XXH3_64bits(source, source_length));
}

static Buffers *take_buffers(SgContentCache *cache) {
    Buffers *buffers = g_async_queue_try_pop(cache->idle_buffers);
    return buffers
               ? buffers
               : g_memdup2(&(Buffers){sg_text_new(), g_string_chunk_new(1 << 16)}, sizeof *buffers);
}

static size_t size_of(const Entry *entry, const SgText *text) {
    return sizeof *entry + text->content->len + text->ids->len +
           text->segments->len * sizeof(SgBlock) + entry->facts.use_count * sizeof(SgUse);
}

static void read_page(const SgIncomingPage *page, SgHtmlParser *parser, const SgHtmlSource *source,
                      void *data) {
    SgContentCache *cache = data;
    if (cache->bytes > MAX_BYTES)
        return;
    Buffers *buffers = take_buffers(cache);
    Entry *entry = g_new0(Entry, 1);
    entry->key = key_of(page->url, page->headers->str, page->headers->len,
                        page->compressed_source->str, page->compressed_source->len);
    entry->has_looked_at_links = page->expects_empty_links;
    sg_read_text_with_next_parse(parser, buffers->text);
    entry->facts =
        sg_page_facts_read(parser, source,
                           &(SgFactsInput){page->url, page->headers->str, page->expects_empty_links,
                                           buffers->fact_texts});
    sg_page_blocks_keep_text(&entry->blocks, buffers->text);
    cache->bytes += size_of(entry, buffers->text);
    g_async_queue_push(cache->idle_buffers, buffers);
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&cache->mutex);
    g_hash_table_add(cache->entries, entry);
}

SgPageListener sg_content_cache_listener(SgContentCache *cache) {
    return (SgPageListener){read_page, cache};
}

static Entry *take_entry(SgContentCache *cache, const SgSite *site, const SgUrlRecord *url) {
    g_autoptr(GString) stored = g_string_new(NULL);
    if (!sg_response_read_stored(site, url, stored, NULL))
        return NULL;
    uint64_t key = key_of(url->url, stored->str, url->headers_length,
                          stored->str + url->headers_length, url->source_length);
    void *entry = NULL;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&cache->mutex);
    g_hash_table_steal_extended(cache->entries, &key, &entry, NULL);
    return entry;
}

void sg_content_cache_take(SgContentCache *cache, const SgSite *site, bool may_have_empty_links,
                           SgPageBlocks *blocks, SgPageFacts *facts) {
    g_autofree Entry *entry = take_entry(cache, site, &site->urls[blocks->url]);
    if (!entry)
        return;
    entry->blocks.url = blocks->url;
    entry->blocks.is_listing = blocks->is_listing;
    *blocks = entry->blocks;
    if (!may_have_empty_links)
        g_free((void *)g_steal_pointer(&entry->facts.empty_links));
    if (entry->has_looked_at_links || !may_have_empty_links)
        *facts = entry->facts;
    else
        sg_page_facts_clear(&entry->facts);
}

void sg_content_cache_move_texts(SgContentCache *cache, GPtrArray *owner) {
    for (Buffers *buffers; (buffers = g_async_queue_try_pop(cache->idle_buffers));) {
        g_ptr_array_add(owner, g_steal_pointer(&buffers->fact_texts));
        buffers_free(buffers);
    }
}
