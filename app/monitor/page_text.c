#include "app/monitor/page_text.h"

#include "app/monitor/packed_text.h"
#include "base/parallel.h"
#include "base/strv.h"
#include "graph/responses.h"
#include "search/first_failure.h"
#include "search/pattern/matcher.h"

#include <string.h>

typedef struct {
    SgMatcher *matcher; /* NULL without patterns. */
    SgText *text;
    ZSTD_CCtx *zstd;
    GString *whole;        /* The title and the segments, including ignored text. */
    GHashTable *originals; /* For each segment with ignored text, its original in `whole`. */
    SgSnapshotPage *page;
} Reader;

typedef struct {
    const SgTextRules *rules;
    SgSnapshotPage **pages; /* By number. */
    uint32_t page_count;    /* The numbers of documents follow. */
    Reader *readers;
    SgFirstFailure match_failure;
} Job;

static void reader_prepare(Reader *reader, const SgTextRules *rules) {
    *reader = (Reader){
        .matcher = rules->patterns ? sg_matcher_new(rules->patterns, rules->languages) : NULL,
        .text = sg_text_new(),
        .zstd = ZSTD_createCCtx(),
        .whole = g_string_new(NULL),
        .originals = g_hash_table_new(NULL, NULL),
    };
}

static void reader_clear(Reader *reader) {
    sg_matcher_free(reader->matcher);
    sg_text_free(reader->text);
    ZSTD_freeCCtx(reader->zstd);
    g_string_free(reader->whole, TRUE);
    g_hash_table_unref(reader->originals);
}

static GBytes *pack(Reader *reader) {
    const SgText *text = reader->text;
    GString *whole = g_string_append_c(g_string_assign(reader->whole, text->title->str), '\0');
    g_string_append_len(whole, text->content->str, (gssize)text->content->len);
    return sg_pack_text(reader->zstd, whole);
}

/* Patterns see no ignored text, but a match shows its segment whole. */
static void remove_ignored(Reader *reader, const SgTextRules *rules) {
    const SgText *text = reader->text;
    char *originals = strchr(reader->whole->str, '\0') + 1;
    g_hash_table_remove_all(reader->originals);
    guint kept = 0;
    for (guint i = 0; i < text->segments->len; i++) {
        SgSegment segment = g_array_index(text->segments, SgSegment, i);
        char *start = text->content->str + segment.start;
        g_autofree char *left = g_strstrip(sg_text_rules_strip(rules, start));
        uint32_t length = (uint32_t)strlen(left);
        if (length < segment.length) {
            memset(start, ' ', segment.length);
            memcpy(start, left, length + 1);
            g_hash_table_insert(reader->originals, start, originals + segment.start);
        }
        segment.length = length;
        g_array_index(text->segments, SgSegment, kept) = segment;
        kept += length > 0;
    }
    g_array_set_size(text->segments, kept);
}

static void keep_found(const SgMatch *match, void *data) {
    const Reader *reader = data;
    const char *original = g_hash_table_lookup(reader->originals, match->piece.text);
    SgFoundMatch found = {match->pattern, g_strdup(original ? original : match->piece.text),
                          match->deadline, match->piece.page};
    g_array_append_val(reader->page->found, found);
}

static void found_clear(void *found) {
    g_free(((SgFoundMatch *)found)->text);
}

static void drop_failed_patterns(const Reader *reader, const SgPatterns *patterns) {
    SgSnapshotPage *page = reader->page;
    for (uint32_t pattern = 0; pattern < patterns->items->len; pattern++)
        if (sg_matcher_has_failed(reader->matcher, pattern))
            sg_strv_take(&page->failed_patterns, g_strdup(sg_pattern_at(patterns, pattern)->name));
    for (guint i = page->found->len; i-- > 0;)
        if (sg_matcher_has_failed(reader->matcher,
                                  g_array_index(page->found, SgFoundMatch, i).pattern))
            g_array_remove_index(page->found, i);
}

static void read_page(uint32_t number, const SgHtmlSource *source, SgHtmlParser *parser,
                      unsigned worker, void *data) {
    Job *job = data;
    const SgTextRules *rules = job->rules;
    Reader *reader = &job->readers[worker];
    SgSnapshotPage *page = reader->page = job->pages[number];
    sg_text_read(reader->text, parser, source,
                 rules->patterns ? sg_patterns_detail(rules->patterns)
                                 : SG_TEXT_HEAD | SG_TEXT_ROWS);
    page->text = pack(reader);
    if (page->number >= job->page_count)
        page->segments = g_array_copy(reader->text->segments);
    page->found = g_array_new(FALSE, FALSE, sizeof(SgFoundMatch));
    g_array_set_clear_func(page->found, found_clear);
    if (!reader->matcher)
        return;
    if (rules->ignored->len > 0)
        remove_ignored(reader, rules);
    GError *error = NULL;
    if (!sg_matcher_match(reader->matcher, page->url, reader->text, keep_found, reader, &error)) {
        drop_failed_patterns(reader, rules->patterns);
        sg_first_failure_note(&job->match_failure, number, error);
    }
}

bool sg_snapshot_read(SgPageSnapshot *snapshot, SgSite *site, unsigned threads, GError **warning,
                      GError **error) {
    g_autofree SgSnapshotPage **pages = g_new(SgSnapshotPage *, site->url_count);
    g_autofree uint32_t *numbers = g_new(uint32_t, snapshot->pages->len);
    unsigned count = 0;
    for (size_t i = 0; i < snapshot->pages->len; i++) {
        SgSnapshotPage *page = snapshot->pages->pdata[i];
        if (page->state == SG_STATE_CHANGED)
            pages[numbers[count++] = page->number] = page;
    }
    if (count == 0)
        return true;

    threads = MIN(sg_thread_count(threads), count);
    g_autofree Reader *readers = g_new(Reader, threads);
    for (unsigned i = 0; i < threads; i++)
        reader_prepare(&readers[i], snapshot->rules);
    Job job = {snapshot->rules, pages, sg_site_page_count(site), .readers = readers};
    bool is_read = sg_site_visit_sources(site, numbers, count, threads, read_page, &job, error);
    sg_first_failure_finish(&job.match_failure, warning);
    for (unsigned i = 0; i < threads; i++)
        reader_clear(&readers[i]);
    return is_read;
}

SgPassages sg_passages_unpack(GBytes *packed, const SgTextRules *rules) {
    GString *text = sg_unpack_text(packed);
    size_t size = text->len;
    SgPassages passages = {g_string_free(text, FALSE),
                           g_array_new(FALSE, FALSE, sizeof(SgPassage))};
    for (const char *at = passages.title; at < passages.title + size; at += strlen(at) + 1) {
        SgPassage passage = {at, sg_text_rules_digest(rules, at), 0};
        if (passage.digest)
            g_array_append_val(passages.items, passage);
    }
    return passages;
}

static int compare_with_segment(const void *start, const void *segment) {
    ptrdiff_t difference = *(const ptrdiff_t *)start - ((const SgSegment *)segment)->start;
    return (difference > 0) - (difference < 0);
}

void sg_passages_number(SgPassages *passages, const GArray *segments) {
    const char *content = strchr(passages->title, '\0') + 1;
    for (size_t i = 0; segments && segments->len > 0 && i < passages->items->len; i++) {
        SgPassage *passage = &g_array_index(passages->items, SgPassage, i);
        ptrdiff_t start = passage->text - content;
        const SgSegment *segment =
            bsearch(&start, segments->data, segments->len, sizeof *segment, compare_with_segment);
        passage->document_page = segment ? segment->page : 0;
    }
}

void sg_passages_clear(SgPassages *passages) {
    g_clear_pointer(&passages->title, g_free);
    g_clear_pointer(&passages->items, g_array_unref);
}
