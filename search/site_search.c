#include "search/site_search.h"

#include "base/parallel.h"
#include "graph/responses.h"
#include "search/first_failure.h"

#include <math.h>
#include <string.h>

enum { MOST_MENUS = 1000 };

typedef struct {
    SgScorer *scorer;
    SgText *text;
    SgPacker *packer;
    GHashTable *menus; /* By passage: for those that recur, the SgText that bears on the query. */
    GArray *answers;
} Worker;

typedef struct {
    const SgUrlRecord *urls;
    const SgPatterns *query;
    const SgSiteSearch *search;
    const uint32_t *candidates;
    Worker *workers;
    SgFirstFailure failure;
} Job;

static void keep_answer(Job *job, Worker *worker, uint32_t page, size_t length) {
    SgScore score;
    GError *error = NULL;
    if (!sg_scorer_finish(worker->scorer, length, &score, &error)) {
        sg_first_failure_note(&job->failure, page, error);
    } else if (score.matches) {
        SgNeed need = job->search->need;
        SgAnswer answer = {page, .relevance = need == SG_NEED_RELEVANCE ? score.relevance : NAN};
        if (need >= SG_NEED_EVIDENCE) {
            answer.evidence = g_strdup(score.evidence);
            answer.hits = g_memdup2(score.hits->data, score.hits->len * sizeof(SgRange));
            answer.hit_count = score.hits->len;
        }
        g_array_append_val(worker->answers, answer);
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
    keep_answer(job, worker, page, worker->text->content->len);
}

/* The page's next chosen passage, valid until the next call, or NULL. */
static const SgText *next_passage(SgIndex *index, Worker *worker, SgIndexCursor *cursor) {
    if (!sg_index_advance(index, cursor))
        return NULL;
    if (!cursor->recurs) {
        sg_index_read(index, cursor->passage, worker->packer, worker->text);
        return worker->text;
    }
    SgText *menu = g_hash_table_lookup(worker->menus, GUINT_TO_POINTER(cursor->passage));
    if (menu)
        return menu;
    if (g_hash_table_size(worker->menus) == MOST_MENUS)
        g_hash_table_remove_all(worker->menus);
    g_hash_table_insert(worker->menus, GUINT_TO_POINTER(cursor->passage), menu = sg_text_new());
    sg_index_read(index, cursor->passage, worker->packer, menu);
    sg_scorer_thin_out(worker->scorer, menu);
    return menu;
}

static void read_passages(size_t item, unsigned number, void *data) {
    Job *job = data;
    Worker *worker = &job->workers[number];
    SgIndex *index = job->search->index;
    SgIndexCursor cursor = {.page = job->candidates[item]};
    if (sg_first_failure_precedes(&job->failure, cursor.page))
        return;
    const SgText *text = next_passage(index, worker, &cursor);
    if (!text)
        sg_text_reset(worker->text);
    sg_scorer_read(worker->scorer, job->urls[cursor.page].url, text ? text : worker->text);
    while (!sg_scorer_is_settled(worker->scorer, job->search->need) &&
           (text = next_passage(index, worker, &cursor)))
        sg_scorer_read_more(worker->scorer, text);
    keep_answer(job, worker, cursor.page, sg_index_page_length(index, cursor.page));
}

static uint32_t *list_candidates(const SgSite *site, const Job *job, size_t *count) {
    uint32_t page_count = sg_site_page_count(site);
    g_autofree bool *is_candidate = g_new(bool, page_count + 1);
    memset(is_candidate, true, page_count);
    if (job->search->index)
        sg_index_select(job->search->index, job->query, is_candidate);
    uint32_t *candidates = g_new(uint32_t, page_count + 1);
    for (uint32_t page = 0; page < page_count; page++)
        if (is_candidate[page] && (!job->search->eligible || job->search->eligible[page]))
            candidates[(*count)++] = page;
    return candidates;
}

static void clear_answer(void *data) {
    SgAnswer *answer = data;
    g_free(answer->evidence);
    g_free(answer->hits);
}

static int compare_pages(const void *a, const void *b) {
    return ((const SgAnswer *)a)->page < ((const SgAnswer *)b)->page ? -1 : 1;
}

/* Frees what the workers hold, and joins their answers. */
static GArray *dismiss(Worker *workers, unsigned count) {
    GArray *answers = g_array_new(FALSE, FALSE, sizeof(SgAnswer));
    g_array_set_clear_func(answers, clear_answer);
    for (Worker *worker = workers; worker < workers + count; worker++) {
        g_array_append_vals(answers, worker->answers->data, worker->answers->len);
        g_array_unref(worker->answers);
        sg_scorer_free(worker->scorer);
        sg_text_free(worker->text);
        sg_packer_free(worker->packer);
        g_hash_table_unref(worker->menus);
    }
    g_array_sort(answers, compare_pages);
    return answers;
}

GArray *sg_search_site(SgSite *site, const SgPatterns *query, const SgSiteSearch *search,
                       GError **error) {
    Job job = {sg_site_urls(site, error), query, .search = search};
    if (!job.urls)
        return NULL;
    size_t count = 0;
    g_autofree uint32_t *candidates = list_candidates(site, &job, &count);
    bool reads_passages = search->index && sg_index_suffices(query);
    GHashTable *forms = reads_passages ? sg_index_forms(search->index) : NULL;
    unsigned threads = sg_thread_count(search->threads);
    g_autofree Worker *workers = g_new(Worker, threads);
    for (unsigned i = 0; i < threads; i++)
        workers[i] =
            (Worker){sg_scorer_new(query, search->languages, forms), sg_text_new(), sg_packer_new(),
                     g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)sg_text_free),
                     g_array_new(FALSE, FALSE, sizeof(SgAnswer))};
    job.candidates = candidates;
    job.workers = workers;
    bool is_read = true;
    if (reads_passages)
        sg_parallel_for(count, threads, read_passages, &job);
    else
        is_read = sg_site_visit_sources(site, candidates, count, threads, read_source, &job, error);
    g_autoptr(GArray) answers = dismiss(workers, threads);
    is_read &= sg_first_failure_finish(&job.failure, is_read ? error : NULL);
    return is_read ? g_steal_pointer(&answers) : NULL;
}
