#include "search/site_search.h"

#include "base/parallel.h"
#include "graph/documents.h"
#include "graph/responses.h"
#include "search/first_failure.h"

#include <math.h>
#include <string.h>

enum { MAX_CACHED_PASSAGES = 1000 };

typedef struct {
    SgScorer *scorer;
    SgText *text;
    SgPassagePacker *packer;
    /* By passage number: the pruned SgText of passages that several pages share. */
    GHashTable *template_cache;
    GArray *results;
} Worker;

typedef struct {
    const SgUrlRecord *urls;
    const SgPatterns *query;
    const SgSiteSearchOptions *options;
    const uint32_t *candidates;
    Worker *workers;
    SgFirstFailure failure;
} Job;

static void add_if_matching(Job *job, Worker *worker, uint32_t page, size_t length) {
    SgScore score;
    GError *error = NULL;
    if (!sg_scorer_finish(worker->scorer, length, &score, &error)) {
        sg_first_failure_note(&job->failure, page, error);
    } else if (score.matches) {
        SgNeed need = job->options->need;
        SgMatchingPage result = {page,
                                 .relevance = need == SG_NEED_RELEVANCE ? score.relevance : NAN};
        if (need >= SG_NEED_EVIDENCE) {
            result.evidence = g_strdup(score.evidence);
            result.hits = g_memdup2(score.hits->data, score.hits->len * sizeof(SgRange));
            result.evidence_page = score.evidence_page;
            result.hit_count = score.hits->len;
        }
        g_array_append_val(worker->results, result);
    }
}

static void read_source(uint32_t page, const SgHtmlSource *source, SgHtmlParser *parser,
                        unsigned index, void *data) {
    Job *job = data;
    Worker *worker = &job->workers[index];
    if (sg_first_failure_precedes(&job->failure, page))
        return;
    sg_text_read(worker->text, parser, source, sg_patterns_detail(job->query));
    sg_scorer_read(worker->scorer, job->urls[page].url, worker->text);
    add_if_matching(job, worker, page, worker->text->content->len);
}

/* The page's next selected passage, valid until the next call, or NULL. */
static const SgText *next_passage(SgIndex *index, Worker *worker, SgIndexCursor *cursor) {
    if (!sg_index_advance(index, cursor))
        return NULL;
    if (!cursor->is_shared) {
        sg_index_read(index, cursor->passage, worker->packer, worker->text);
        return worker->text;
    }
    SgText *cached = g_hash_table_lookup(worker->template_cache, GUINT_TO_POINTER(cursor->passage));
    if (cached)
        return cached;
    if (g_hash_table_size(worker->template_cache) == MAX_CACHED_PASSAGES)
        g_hash_table_remove_all(worker->template_cache);
    g_hash_table_insert(worker->template_cache, GUINT_TO_POINTER(cursor->passage),
                        cached = sg_text_new());
    sg_index_read(index, cursor->passage, worker->packer, cached);
    sg_scorer_prune_segments(worker->scorer, cached);
    return cached;
}

static void read_passages(size_t item, unsigned number, void *data) {
    Job *job = data;
    Worker *worker = &job->workers[number];
    SgIndex *index = job->options->index;
    SgIndexCursor cursor = {.page = job->candidates[item]};
    if (sg_first_failure_precedes(&job->failure, cursor.page))
        return;
    const SgText *text = next_passage(index, worker, &cursor);
    if (!text)
        sg_text_reset(worker->text);
    sg_scorer_read(worker->scorer, job->urls[cursor.page].url, text ? text : worker->text);
    while (!sg_scorer_is_settled(worker->scorer, job->options->need) &&
           (text = next_passage(index, worker, &cursor)))
        sg_scorer_read_more(worker->scorer, text);
    add_if_matching(job, worker, cursor.page, sg_index_page_length(index, cursor.page));
}

static uint32_t *list_candidates(const SgSite *site, const Job *job, size_t *count) {
    uint32_t page_count = sg_site_text_end(site);
    g_autofree bool *is_candidate = g_new(bool, page_count + 1);
    memset(is_candidate, true, page_count);
    if (job->options->index)
        sg_index_select(job->options->index, job->query, is_candidate);
    g_autoptr(GArray) texts = sg_site_texts(site);
    uint32_t *candidates = g_new(uint32_t, texts->len + 1);
    for (guint i = 0; i < texts->len; i++) {
        uint32_t page = g_array_index(texts, uint32_t, i);
        if (is_candidate[page] && (!job->options->eligible || job->options->eligible[page]))
            candidates[(*count)++] = page;
    }
    return candidates;
}

static void clear_result(void *data) {
    SgMatchingPage *result = data;
    g_free(result->evidence);
    g_free(result->hits);
}

static int compare_pages(const void *a, const void *b) {
    return ((const SgMatchingPage *)a)->page < ((const SgMatchingPage *)b)->page ? -1 : 1;
}

static GArray *merge_and_free_workers(Worker *workers, unsigned count) {
    GArray *results = g_array_new(FALSE, FALSE, sizeof(SgMatchingPage));
    g_array_set_clear_func(results, clear_result);
    for (Worker *worker = workers; worker < workers + count; worker++) {
        g_array_append_vals(results, worker->results->data, worker->results->len);
        g_array_unref(worker->results);
        sg_scorer_free(worker->scorer);
        sg_text_free(worker->text);
        sg_passage_packer_free(worker->packer);
        g_hash_table_unref(worker->template_cache);
    }
    g_array_sort(results, compare_pages);
    return results;
}

GArray *sg_search_site(SgSite *site, const SgPatterns *query, const SgSiteSearchOptions *options,
                       GError **error) {
    Job job = {sg_site_urls(site, error), query, .options = options};
    if (!job.urls)
        return NULL;
    size_t count = 0;
    g_autofree uint32_t *candidates = list_candidates(site, &job, &count);
    bool reads_passages = options->index && sg_index_covers_query(query);
    GHashTable *forms = reads_passages ? sg_index_forms(options->index) : NULL;
    unsigned threads = sg_thread_count(options->threads);
    g_autofree Worker *workers = g_new(Worker, threads);
    for (unsigned i = 0; i < threads; i++)
        workers[i] = (Worker){sg_scorer_new(query, options->languages, forms), sg_text_new(),
                              sg_passage_packer_new(),
                              g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)sg_text_free),
                              g_array_new(FALSE, FALSE, sizeof(SgMatchingPage))};
    job.candidates = candidates;
    job.workers = workers;
    bool is_read = true;
    if (reads_passages)
        sg_parallel_for(count, threads, read_passages, &job);
    else
        is_read = sg_site_visit_sources(site, candidates, count, threads, read_source, &job, error);
    g_autoptr(GArray) results = merge_and_free_workers(workers, threads);
    is_read &= sg_first_failure_finish(&job.failure, is_read ? error : NULL);
    return is_read ? g_steal_pointer(&results) : NULL;
}
