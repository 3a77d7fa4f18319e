/* Pages are read in batches in the order of their URLs. So the pages of a batch share their
 * section's template as well as the site's, and memory holds the text of one batch only. */
#include "metrics/content/content.h"

#include "base/large_array.h"
#include "base/parallel.h"
#include "graph/responses.h"
#include "metrics/content/content_template.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    BATCH_PAGES = 512,
    BATCH_BYTES = 128 << 20,
    SAMPLE_PAGES = 32, /* Also read with a subset, so that its template can be detected. */
};

typedef struct {
    const SgContentOptions *options;
    SgContent *content;
    SgText **texts;      /* One for each worker. */
    SgPageBlocks *batch; /* In order of URL. */
    size_t batch_count;
    SgPageBlocks home; /* Added to every later batch: what it shares with many pages is template. */
} Scan;

static bool is_wanted(const Scan *scan, uint32_t url) {
    return !scan->options->only || scan->options->only[url];
}

static int compare_url_to_page(const void *url, const void *page) {
    uint32_t a = *(const uint32_t *)url, b = ((const SgPageBlocks *)page)->url;
    return (a > b) - (a < b);
}

static void take_from_cache(size_t item, unsigned worker G_GNUC_UNUSED, void *data) {
    const Scan *scan = data;
    SgFacts *facts = scan->content->facts;
    SgPageBlocks *page = &scan->batch[item];
    sg_content_cache_take(scan->options->cache, facts->site,
                          facts->has_link_without_text[page->url], page, &facts->pages[page->url]);
}

static void read_page(uint32_t url, const SgHtmlSource *source, SgHtmlParser *parser,
                      unsigned worker, void *data) {
    const Scan *scan = data;
    SgText *text = scan->texts[worker];
    SgFacts *facts = scan->content->facts;
    SgPageBlocks *page =
        bsearch(&url, scan->batch, scan->batch_count, sizeof *page, compare_url_to_page);
    if (scan->options->visit) {
        sg_page_blocks_keep_prose(page, sg_prose_read(parser, source));
    } else if (!facts) {
        sg_text_read(text, parser, source, SG_TEXT_PLAIN);
        sg_page_blocks_keep_text(page, text);
    } else if (page->is_read) {
        sg_facts_read_page(facts, url, source, parser, worker);
    } else {
        sg_read_text_with_next_parse(parser, text);
        sg_facts_read_page(facts, url, source, parser, worker);
        sg_page_blocks_keep_text(page, text);
    }
}

static bool read_batch(Scan *scan, SgSite *site, GError **error) {
    unsigned threads = scan->options->threads;
    const SgFacts *facts = scan->content->facts;
    if (facts && scan->options->cache)
        sg_parallel_for(scan->batch_count, threads, take_from_cache, scan);
    g_autofree uint32_t *unread = g_new(uint32_t, scan->batch_count);
    size_t count = 0;
    for (size_t i = 0; i < scan->batch_count; i++)
        if (!facts || !facts->pages[scan->batch[i].url].is_read)
            unread[count++] = scan->batch[i].url;
    return sg_site_visit_sources(site, unread, count, threads, read_page, scan, error);
}

static void sketch_page(size_t item, unsigned worker, void *data) {
    const Scan *scan = data;
    SgPageBlocks *page = &scan->batch[item];
    if (!is_wanted(scan, page->url))
        return;
    SgPageContent *content = &scan->content->pages[page->url];
    *content = (SgPageContent){.is_read = true,
                               .words = page->words,
                               .text_hash = page->text_hash,
                               .ids = g_steal_pointer(&page->ids)};
    SgSketcher sketcher = {0};
    for (uint32_t i = 0; i < page->count; i++) {
        const SgBlock *block = &page->blocks[i];
        if (block->is_template)
            continue;
        content->own_words += block->words;
        content->own_hash =
            XXH3_64bits_withSeed(&block->hash, sizeof block->hash, content->own_hash);
        sg_sketcher_add(&sketcher, page->text + block->start, block->length);
    }
    content->sketch = sg_sketcher_finish(&sketcher);
    if (!page->prose)
        return;
    for (uint32_t i = 0; i < page->count; i++)
        g_array_index(page->prose->blocks, SgProseBlock, i).is_template =
            page->blocks[i].is_template;
    scan->options->visit(page->url, page->prose, worker, scan->options->data);
}

static bool scan_batch(Scan *scan, SgSite *site, const uint32_t *urls, size_t count,
                       GError **error) {
    g_autofree SgPageBlocks *batch = g_new0(SgPageBlocks, count + 1);
    batch[count] = scan->home;
    const SgRoles *roles = scan->options->roles;
    for (size_t i = 0; i < count; i++) {
        batch[i].url = urls[i];
        batch[i].is_listing = roles && sg_lists_pages(roles, urls[i]);
    }
    scan->batch = batch;
    scan->batch_count = count;
    bool ok = read_batch(scan, site, error);
    if (ok) {
        sg_mark_template(batch, count + 1);
        sg_parallel_for(count, scan->options->threads, sketch_page, scan);
    }
    for (size_t i = 0; i < count; i++) {
        if (urls[i] == 0)
            scan->home = batch[i];
        else
            sg_page_blocks_clear(&batch[i]);
    }
    scan->batch = NULL;
    return ok;
}

static GArray *urls_to_read(const Scan *scan, const SgUrlRecord *records) {
    GArray *urls = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    uint32_t page_count = scan->content->page_count;
    uint32_t sample_step = MAX(1, page_count / SAMPLE_PAGES);
    for (uint32_t url = 0; url < page_count; url++)
        if (records[url].source_length > 0 && (is_wanted(scan, url) || url % sample_step == 0))
            g_array_append_val(urls, url);
    return urls;
}

/* A small remainder joins the batch before it: alone, it has too few pages to detect a template. */
static size_t batch_length(const SgUrlRecord *records, const uint32_t *urls, size_t left) {
    size_t count = 0;
    for (uint64_t bytes = 0; count < MIN(left, BATCH_PAGES) && bytes < BATCH_BYTES; count++)
        bytes += records[urls[count]].size;
    return left - count < count / 2 ? left : count;
}

SgContent *sg_content_scan(SgSite *site, const SgContentOptions *options, GError **error) {
    g_autoptr(SgContent) content = g_new(SgContent, 1);
    content->page_count = sg_site_page_count(site);
    content->pages = options->only ? g_new0(SgPageContent, content->page_count)
                                   : sg_new_large0(SgPageContent, content->page_count);
    content->facts = options->facts;
    const SgUrlRecord *records = sg_site_urls(site, error);
    if (!records)
        return NULL;
    if (!content->facts && options->with_ids && !options->visit)
        content->facts = sg_facts_new(site, options->threads);
    if (content->facts && options->cache)
        sg_content_cache_move_texts(options->cache, content->facts->texts);

    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func((GDestroyNotify)sg_text_free);
    while (texts->len < sg_thread_count(options->threads))
        g_ptr_array_add(texts, sg_text_new());
    Scan scan = {.options = options, .content = content, .texts = (SgText **)texts->pdata};
    g_autoptr(GArray) urls = urls_to_read(&scan, records);
    bool ok = true;
    for (size_t done = 0; ok && done < urls->len;) {
        const uint32_t *next = &g_array_index(urls, uint32_t, done);
        size_t count = batch_length(records, next, urls->len - done);
        ok = scan_batch(&scan, site, next, count, error);
        done += count;
    }
    sg_page_blocks_clear(&scan.home);
    return ok ? g_steal_pointer(&content) : NULL;
}

void sg_content_free(SgContent *content) {
    if (!content)
        return;
    for (uint32_t url = 0; url < content->page_count; url++)
        g_free(content->pages[url].ids);
    g_free(content->pages);
    sg_facts_free(content->facts);
    g_free(content);
}
