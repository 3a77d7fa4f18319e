#include "search/site_matches.h"

#include "base/parallel.h"
#include "graph/documents.h"
#include "graph/responses.h"
#include "search/first_failure.h"

typedef struct {
    SgMatcher *matcher;
    SgText *text;
    uint32_t page;
    GArray *matches;
} Worker;

typedef struct {
    const SgSite *site;
    SgTextDetail detail;
    Worker *workers;
    SgFirstFailure failure;
} Job;

static void keep_match(const SgMatch *match, void *data) {
    Worker *worker = data;
    SgSiteMatch kept = {worker->page, *match};
    kept.match.piece.text = g_strdup(match->piece.text);
    kept.match.hits = g_memdup2(match->hits, match->hit_count * sizeof(SgRange));
    g_array_append_val(worker->matches, kept);
}

static void clear_match(void *data) {
    SgSiteMatch *kept = data;
    g_free((char *)kept->match.piece.text);
    g_free((SgRange *)kept->match.hits);
}

static void match_page(uint32_t page, const SgHtmlSource *source, SgHtmlParser *parser,
                       unsigned index, void *data) {
    Job *job = data;
    Worker *worker = &job->workers[index];
    if (sg_first_failure_precedes(&job->failure, page))
        return;
    worker->page = page;
    sg_text_read(worker->text, parser, source, job->detail);
    GError *error = NULL;
    if (!sg_matcher_match(worker->matcher, job->site->urls[page].url, worker->text, keep_match,
                          worker, &error))
        sg_first_failure_note(&job->failure, page, error);
}

static int compare_matches(const void *a, const void *b) {
    const SgSiteMatch *x = a;
    const SgSiteMatch *y = b;
    if (x->match.pattern != y->match.pattern)
        return x->match.pattern < y->match.pattern ? -1 : 1;
    return (x->page > y->page) - (x->page < y->page);
}

GArray *sg_match_site(SgSite *site, const SgPatterns *patterns, SgLanguages *languages,
                      unsigned threads, GError **error) {
    if (!sg_site_urls(site, error))
        return NULL;
    g_autoptr(GArray) texts = sg_site_texts(site);
    threads = sg_thread_count(threads);
    g_autofree Worker *workers = g_new(Worker, threads);
    for (unsigned i = 0; i < threads; i++)
        workers[i] = (Worker){sg_matcher_new(patterns, languages), sg_text_new(), 0,
                              g_array_new(FALSE, FALSE, sizeof(SgSiteMatch))};
    Job job = {site, sg_patterns_detail(patterns), .workers = workers};
    bool is_read = sg_site_visit_sources(site, (uint32_t *)texts->data, texts->len, threads,
                                         match_page, &job, error);
    is_read &= sg_first_failure_finish(&job.failure, is_read ? error : NULL);

    g_autoptr(GArray) matches = g_array_new(FALSE, FALSE, sizeof(SgSiteMatch));
    g_array_set_clear_func(matches, clear_match);
    for (Worker *worker = workers; worker < workers + threads; worker++) {
        g_array_append_vals(matches, worker->matches->data, worker->matches->len);
        g_array_unref(worker->matches);
        sg_matcher_free(worker->matcher);
        sg_text_free(worker->text);
    }
    g_array_sort(matches, compare_matches); /* The sort is stable. */
    return is_read ? g_steal_pointer(&matches) : NULL;
}
