/* A change belongs to the template if it is in `nav`, `header`, `footer` or `aside`, or if nearby
 * pages have it too. Repeated changes are counted, and not repeated text: otherwise a new price
 * would count as template because other pages have the same price. */
#include "restructure/diff/edits.h"

#include "base/parallel.h"
#include "graph/responses.h"
#include "page/page.h"
#include "page/passage_diff.h"
#include "page/strings.h"
#include "page/template_text.h"
#include "page/text.h"

#include <string.h>
#include <xxhash.h>

enum { BATCH_PAIRS = 512 };
enum { OLD, NEW, SIDES };

/* A segment that only one version of a page has. */
typedef struct {
    /* Hashes with and without the words that name the page, as those of a breadcrumb do. */
    uint64_t hashes[2];
    uint32_t first_word;
    uint32_t word_count;
    int side;
} Change;

typedef struct {
    uint32_t page; /* The old one. */
    GArray *changes;
    GArray *words; /* Of uint32_t hashes. */
} Edit;

typedef struct {
    SgResponseReader *reader;
    SgHtmlParser *parser;
    SgText *texts[SIDES];
    GError *error;
} Worker;

typedef struct {
    const SgPairing *pairing;
    Edit *edits;
    Worker *workers;
} Batch;

static void add_change(Edit *edit, char *segment, int side, const char *host, const char *names) {
    Change change = {
        .hashes = {(uint64_t)side, (uint64_t)side}, .first_word = edit->words->len, .side = side};
    char *rest = NULL;
    for (char *word = strtok_r(segment, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        char *own_host = *host ? strstr(word, host) : NULL;
        word = own_host ? own_host + strlen(host) : word;
        uint32_t hash = sg_string_hash(word);
        g_array_append_val(edit->words, hash);
        for (int i = 0; i < (strcasestr(names, word) ? 1 : 2); i++)
            change.hashes[i] = XXH3_64bits_withSeed(&hash, sizeof hash, change.hashes[i]);
    }
    change.word_count = edit->words->len - change.first_word;
    g_array_append_val(edit->changes, change);
}

/* Those in `nav`, `header`, `footer` and `aside` come first. */
static int template_first(const void *left, const void *right) {
    const SgSegment *a = left;
    const SgSegment *b = right;
    return (a->flags == 0) - (b->flags == 0);
}

/* Sorts the segments, so that an extra copy of one counts as the page's own text where it can. */
static GArray *sort_and_hash_segments(SgText *text) {
    g_array_sort(text->segments, template_first);
    GArray *segment_hashes = g_array_sized_new(FALSE, FALSE, sizeof(int64_t), text->segments->len);
    for (guint i = 0; i < text->segments->len; i++) {
        const SgSegment *segment = &g_array_index(text->segments, SgSegment, i);
        int64_t hash = (int64_t)XXH3_64bits(text->content->str + segment->start, segment->length);
        g_array_append_val(segment_hashes, hash);
    }
    return segment_hashes;
}

static void compare_pair(size_t item, unsigned index, void *data) {
    const Batch *batch = data;
    Worker *worker = &batch->workers[index];
    Edit *edit = &batch->edits[item];
    const SgVersion *versions[] = {batch->pairing->old, batch->pairing->new};
    const uint32_t pages[] = {edit->page, versions[OLD]->partners[edit->page]};
    for (int side = OLD; side < SIDES; side++) {
        SgHtmlSource source;
        if (worker->error ||
            !sg_response_read_source(worker->reader, versions[side]->site,
                                     &versions[side]->urls[pages[side]], &source, &worker->error))
            return;
        sg_text_read(worker->texts[side], worker->parser, &source, SG_TEXT_PLAIN);
    }
    g_autoptr(GArray) old = sort_and_hash_segments(worker->texts[OLD]);
    g_autoptr(GArray) new = sort_and_hash_segments(worker->texts[NEW]);
    for (int side = OLD; side < SIDES; side++) {
        const SgVersion *version = versions[side];
        const SgText *text = worker->texts[side];
        g_autofree char *names = g_strdup_printf("%.200s %.200s", version->urls[pages[side]].title,
                                                 version->paths[pages[side]]);
        g_autoptr(GArray) places =
            side == OLD ? sg_extra_passages(old, new) : sg_extra_passages(new, old);
        for (guint i = 0; i < places->len; i++) {
            const SgSegment *segment =
                &g_array_index(text->segments, SgSegment, g_array_index(places, guint, i));
            if (segment->flags != 0)
                continue;
            g_autofree char *copy = g_strdup(text->content->str + segment->start);
            add_change(edit, copy, side, version->host, names);
        }
    }
}

/* The changes that many of the pages share. */
static SgTemplateText *find_template_changes(const Edit *edits, size_t count, unsigned min_pages) {
    size_t segment_hashes = 0;
    for (const Edit *edit = edits; edit < edits + count; edit++)
        segment_hashes += 2 * (size_t)edit->changes->len;
    SgTemplateText *template = sg_template_text_new(segment_hashes, min_pages);
    for (const Edit *edit = edits; edit < edits + count; edit++) {
        sg_template_text_begin_page(template, (SgSamplePage){0});
        for (guint i = 0; i < edit->changes->len; i++) {
            const Change *change = &g_array_index(edit->changes, Change, i);
            sg_template_text_add(template, change->hashes[0]);
            sg_template_text_add(template, change->hashes[1]);
        }
    }
    return template;
}

/* A word that left one segment and entered another is no edit. */
static void count_words(const Edit *edit, const SgTemplateText *template, SgPageMatch *page_match) {
    g_autoptr(GHashTable) removed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < edit->changes->len; i++) {
        const Change *change = &g_array_index(edit->changes, Change, i);
        if (sg_template_text_contains(template, change->hashes[0]) ||
            sg_template_text_contains(template, change->hashes[1]))
            continue;
        for (uint32_t k = 0; k < change->word_count; k++) {
            void *word =
                GUINT_TO_POINTER(g_array_index(edit->words, uint32_t, change->first_word + k));
            int times = GPOINTER_TO_INT(g_hash_table_lookup(removed, word));
            if (change->side == NEW && times == 0) {
                page_match->words_added++;
                continue;
            }
            int step = change->side == OLD ? 1 : -1;
            g_hash_table_insert(removed, word, GINT_TO_POINTER(times + step));
            page_match->words_removed += (uint32_t)step;
        }
    }
}

static void count_batch(SgPairing *pairing, const uint32_t *pages, size_t count, Worker *workers,
                        unsigned threads) {
    g_autofree Edit *edits = g_new(Edit, count);
    for (size_t i = 0; i < count; i++)
        edits[i] = (Edit){pages[i], g_array_new(FALSE, FALSE, sizeof(Change)),
                          g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    sg_parallel_for(count, threads, compare_pair, &(Batch){pairing, edits, workers});
    unsigned min_pages =
        CLAMP(pairing->old->page_count, SG_TEMPLATE_MIN_PAGES - 1, SG_TEMPLATE_MIN_PAGES);
    g_autoptr(SgTemplateText) template = find_template_changes(edits, count, min_pages);
    for (size_t i = 0; i < count; i++)
        count_words(&edits[i], template, &pairing->matches[pages[i]]);
    for (size_t i = 0; i < count; i++) {
        g_array_unref(edits[i].changes);
        g_array_unref(edits[i].words);
    }
}

bool sg_count_edits(SgPairing *pairing, unsigned threads, GError **error) {
    const SgVersion *old = pairing->old;
    g_autoptr(GArray) pages = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t page = 0; page < old->page_count; page++)
        if (sg_pairing_is_best_match(pairing, page) && !pairing->matches[page].same_text &&
            old->urls[page].source_length > 0 &&
            pairing->new->urls[old->partners[page]].source_length > 0)
            g_array_append_val(pages, page);

    threads = sg_thread_count(threads);
    g_autofree Worker *workers = g_new(Worker, threads);
    for (unsigned i = 0; i < threads; i++)
        workers[i] = (Worker){
            sg_response_reader_new(), sg_html_parser_new(), {sg_text_new(), sg_text_new()}, NULL};
    /* Batches of even size: a small last one would have too few pages to detect the template. */
    size_t batches = (pages->len + BATCH_PAIRS - 1) / BATCH_PAIRS;
    for (size_t i = 0; i < batches; i++) {
        size_t first = pages->len * i / batches, end = pages->len * (i + 1) / batches;
        count_batch(pairing, &g_array_index(pages, uint32_t, first), end - first, workers, threads);
    }
    bool ok = true;
    for (Worker *worker = workers; worker < workers + threads; worker++) {
        if (worker->error)
            g_propagate_error(ok ? error : NULL, worker->error);
        ok &= !worker->error;
        sg_response_reader_free(worker->reader);
        sg_html_parser_free(worker->parser);
        sg_text_free(worker->texts[OLD]);
        sg_text_free(worker->texts[NEW]);
    }
    return ok;
}
