/* Pages are read in batches in the order of their URLs. So the pages of a batch share their
 * section's template as well as the site's, and memory holds the text of one batch only. */
#include "metrics/content/content.h"

#include "base/parallel.h"
#include "graph/responses.h"
#include "metrics/content/content_template.h"
#include "page/text.h"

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

/* A set of ids is its mask, and then a table of their hashes in which 0 is a free slot. */
static uint32_t hash_id(const char *id, size_t length) {
    return (uint32_t)XXH3_64bits(id, length) | 1U << 31;
}

static size_t find_id(const uint32_t *set, uint32_t hash) {
    size_t slot = hash & set[0];
    while (set[1 + slot] != 0 && set[1 + slot] != hash)
        slot = (slot + 1) & set[0];
    return 1 + slot;
}

static void add_id(uint32_t *set, const char *id, size_t length) {
    uint32_t hash = hash_id(id, length);
    set[find_id(set, hash)] = hash;
}

/* The fragments of links are stored decoded, so an id that holds escapes goes in both ways. */
static uint32_t *new_id_set(const GString *ids) {
    size_t count = 0;
    for (size_t i = 0; i < ids->len; i++)
        count += (ids->str[i] == '\0') | (ids->str[i] == '%');
    if (count == 0)
        return NULL;
    size_t slots = (size_t)1 << g_bit_storage(count + count / 4);
    uint32_t *set = g_new0(uint32_t, 1 + slots);
    set[0] = (uint32_t)(slots - 1);
    for (const char *id = ids->str; id < ids->str + ids->len;) {
        size_t length = strlen(id);
        add_id(set, id, length);
        g_autofree char *decoded = strchr(id, '%') ? g_uri_unescape_string(id, NULL) : NULL;
        if (decoded)
            add_id(set, decoded, strlen(decoded));
        id += length + 1;
    }
    return set;
}

bool sg_content_has_id(const SgPageContent *page, const char *id) {
    return page->ids && page->ids[find_id(page->ids, hash_id(id, strlen(id)))] != 0;
}

static bool is_wanted(const Scan *scan, uint32_t url) {
    return !scan->options->only || scan->options->only[url];
}

/* Returns the number of words in the whole text. */
static uint32_t keep_blocks(SgPageBlocks *page, const SgText *text) {
    page->text = g_memdup2(text->content->str, text->content->len);
    page->text_hash = XXH3_64bits(text->content->str, text->content->len);
    page->blocks = g_new(SgBlock, text->segments->len);
    uint32_t all_words = 0;
    for (guint i = 0; i < text->segments->len; i++) {
        const SgSegment *segment = &g_array_index(text->segments, SgSegment, i);
        const char *start = page->text + segment->start;
        uint32_t words = sg_count_words(start, segment->length);
        all_words += segment->flags & SG_SEGMENT_IN_NOSCRIPT ? 0 : words;
        if (segment->flags == 0)
            page->blocks[page->count++] = (SgBlock){.hash = XXH3_64bits(start, segment->length),
                                                    .start = segment->start,
                                                    .length = segment->length,
                                                    .words = words};
    }
    return all_words;
}

/* The same for a page whose prose is to be visited. The page takes ownership of it. */
static uint32_t keep_prose(SgPageBlocks *page, SgProse *prose) {
    page->prose = prose;
    page->text = g_memdup2(prose->text->str, prose->text->len);
    page->text_hash = XXH3_64bits(prose->text->str, prose->text->len);
    page->blocks = g_new(SgBlock, prose->blocks->len);
    uint32_t all_words = 0;
    for (; page->count < prose->blocks->len; page->count++) {
        SgRange range = g_array_index(prose->blocks, SgProseBlock, page->count).range;
        const char *start = page->text + range.start;
        SgBlock *block = &page->blocks[page->count];
        *block = (SgBlock){.start = range.start, .length = range.end - range.start};
        block->hash = XXH3_64bits(start, block->length);
        all_words += block->words = sg_count_words(start, block->length);
    }
    return all_words;
}

static int compare_url_to_page(const void *url, const void *page) {
    uint32_t a = *(const uint32_t *)url, b = ((const SgPageBlocks *)page)->url;
    return (a > b) - (a < b);
}

static void read_text_and_ids(SgHtmlParser *parser, const SgHtmlSource *source, void *text) {
    sg_text_read(text, parser, source, SG_TEXT_IDS);
}

static void read_page(uint32_t url, const SgHtmlSource *source, SgHtmlParser *parser,
                      unsigned worker, void *data) {
    const Scan *scan = data;
    SgText *text = scan->texts[worker];
    SgPageBlocks *page =
        bsearch(&url, scan->batch, scan->batch_count, sizeof *page, compare_url_to_page);
    if (scan->content->facts)
        sg_facts_read_page(scan->content->facts, url, source, parser, worker,
                           (SgHtmlJob){read_text_and_ids, text});
    else if (!scan->options->visit)
        sg_text_read(text, parser, source, SG_TEXT_PLAIN);
    uint32_t words = scan->options->visit ? keep_prose(page, sg_prose_read(parser, source))
                                          : keep_blocks(page, text);
    if (is_wanted(scan, url))
        scan->content->pages[url] = (SgPageContent){.is_read = true,
                                                    .words = words,
                                                    .text_hash = page->text_hash,
                                                    .ids = new_id_set(text->ids)};
}

static void sketch_page(size_t item, unsigned worker, void *data) {
    const Scan *scan = data;
    const SgPageBlocks *page = &scan->batch[item];
    SgPageContent *content = &scan->content->pages[page->url];
    if (!content->is_read)
        return;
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

static void clear_blocks(SgPageBlocks *page) {
    g_free(page->blocks);
    g_free(page->text);
    sg_prose_free(page->prose);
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
    unsigned threads = scan->options->threads;
    bool ok = sg_site_visit_sources(site, urls, count, threads, read_page, scan, error);
    if (ok) {
        sg_mark_template(batch, count + 1);
        sg_parallel_for(count, threads, sketch_page, scan);
    }
    for (size_t i = 0; i < count; i++) {
        if (urls[i] == 0)
            scan->home = batch[i];
        else
            clear_blocks(&batch[i]);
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
    const SgUrlRecord *records = sg_site_urls(site, error);
    if (!records)
        return NULL;
    g_autoptr(SgContent) content = g_new(SgContent, 1);
    content->page_count = sg_site_page_count(site);
    content->pages = g_new0(SgPageContent, content->page_count);
    content->facts =
        options->with_ids && !options->visit ? sg_facts_new(site, options->threads) : NULL;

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
    clear_blocks(&scan.home);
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
