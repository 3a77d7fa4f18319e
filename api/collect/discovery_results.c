#include "api/collect/discovery_results.h"

#include "api/analysis/focus_columns.h"
#include "api/search/excerpt.h"
#include "api/search/notice_columns.h"
#include "base/parallel.h"
#include "crawl/focus/query.h"
#include "graph/responses.h"
#include "page/page.h"
#include "search/dates/deadlines.h"
#include "search/pattern/scorer.h"

const char *const sg_discovery_columns[] = {"url",           "class",       "relevance",  "title",
                                            "snippet",       "deadline",    "data_links", "reason",
                                            "document_page", "linked_from", NULL};
const char *const sg_default_discovery_columns[] = {"url",     "class",    "relevance", "title",
                                                    "snippet", "deadline", NULL};

/* For each page, the number of data pages that it links to outside its template. */
static uint32_t *count_data_links(const SgSite *site) {
    uint32_t *counts = g_new0(uint32_t, site->url_count + 1);
    g_autofree uint32_t *last_source = g_new0(uint32_t, site->url_count + 1);
    for (size_t i = 0; i < site->links->count; i++) {
        const SgLink *link = &site->links->items[i];
        uint32_t target = sg_url_landing(site->urls, link->target);
        if (target == SG_NONE || target == link->source || link->flags & SG_LINK_IN_TEMPLATE ||
            site->urls[target].page_class != SG_CLASS_DATA ||
            last_source[target] == link->source + 1)
            continue;
        last_source[target] = link->source + 1;
        counts[link->source]++;
    }
    return counts;
}

/* The groups of results, in the order in which they are shown. */
typedef enum { OPEN_NOTICE, DATA_PAGE, HUB, OTHER_PAGE, EXPIRED_NOTICE } Group;

typedef struct {
    uint32_t url;
    const SgUrlRecord *record;
    uint32_t data_links;
    char *snippet;
    unsigned document_page;
    SgDate deadline;
    Group group;
} Result;

typedef struct {
    SgScorer *scorer;
    SgDeadlines *deadlines;
    SgText *text;
} Worker;

typedef struct {
    const SgFocusQuery *query;
    bool marked;
    SgDate today;
    GArray *results; /* Of Result; by URL while they are read. */
    Worker *workers;
} Job;

static void clear_result(void *result) {
    g_free(((Result *)result)->snippet);
}

static GArray *list_results(const SgSite *site) {
    g_autofree uint32_t *data_links = count_data_links(site);
    GArray *results = g_array_sized_new(FALSE, FALSE, sizeof(Result), 1);
    g_array_set_clear_func(results, clear_result);
    for (uint32_t url = 0; url < site->url_count; url++) {
        const SgUrlRecord *record = &site->urls[url];
        if (record->relevance > 0 || (record->page_class == SG_CLASS_HUB && data_links[url] > 0))
            g_array_append_vals(results, &(Result){url, record, .data_links = data_links[url]}, 1);
    }
    return results;
}

static Group group_of(const Result *result, SgDate today) {
    if (result->deadline)
        return sg_is_expired(result->deadline, today) ? EXPIRED_NOTICE : OPEN_NOTICE;
    if (result->record->page_class == SG_CLASS_HUB)
        return HUB;
    return result->record->page_class == SG_CLASS_DATA ? DATA_PAGE : OTHER_PAGE;
}

static int compare_with_result(const void *url, const void *result) {
    uint32_t a = *(const uint32_t *)url;
    uint32_t b = ((const Result *)result)->url;
    return (a > b) - (a < b);
}

static void read_result(uint32_t url, const SgHtmlSource *source, SgHtmlParser *parser,
                        unsigned index, void *data) {
    const Job *job = data;
    const Worker *worker = &job->workers[index];
    Result *result =
        bsearch(&url, job->results->data, job->results->len, sizeof *result, compare_with_result);
    sg_text_read(worker->text, parser, source, sg_patterns_detail(job->query->patterns));
    sg_scorer_read(worker->scorer, result->record->url, worker->text);
    SgScore score;
    if (sg_scorer_finish(worker->scorer, worker->text->content->len, &score, NULL) &&
        *score.evidence) {
        result->snippet = sg_excerpt(score.evidence, (SgRange *)score.hits->data, score.hits->len,
                                     SG_SNIPPET_LENGTH, job->marked);
        result->document_page = score.evidence_page;
    }
    /* A hub that points to one notice does not expire with it. */
    if (result->record->page_class != SG_CLASS_HUB || result->data_links == 0) {
        sg_deadlines_read(worker->deadlines, result->record->url, worker->text);
        result->deadline = sg_deadline_of_page(worker->deadlines);
    }
    result->group = group_of(result, job->today);
}

static bool read_results(SgSite *site, Job *job, unsigned threads, GError **error) {
    g_autofree uint32_t *urls = g_new(uint32_t, job->results->len + 1);
    for (guint i = 0; i < job->results->len; i++)
        urls[i] = g_array_index(job->results, Result, i).url;
    g_autofree Worker *workers = job->workers = g_new(Worker, threads);
    for (unsigned i = 0; i < threads; i++)
        workers[i] = (Worker){sg_scorer_new(job->query->patterns, job->query->languages, NULL),
                              sg_deadlines_new(), sg_text_new()};
    bool is_read =
        sg_site_visit_sources(site, urls, job->results->len, threads, read_result, job, error);
    for (unsigned i = 0; i < threads; i++) {
        sg_scorer_free(workers[i].scorer);
        sg_deadlines_free(workers[i].deadlines);
        sg_text_free(workers[i].text);
    }
    return is_read;
}

static int by_rank(const void *a, const void *b) {
    const Result *left = a;
    const Result *right = b;
    if (left->group != right->group)
        return left->group < right->group ? -1 : 1;
    if (left->group == HUB && left->data_links != right->data_links)
        return left->data_links > right->data_links ? -1 : 1;
    if (left->group == EXPIRED_NOTICE && left->deadline != right->deadline)
        return left->deadline > right->deadline ? -1 : 1;
    int by_relevance = right->record->relevance - left->record->relevance;
    return by_relevance ? by_relevance : strcmp(left->record->url, right->record->url);
}

static SgTable *tabulate(const SgSite *site, const SgDocumentReferrers *referrers,
                         const GArray *results, bool no_expired) {
    SgTable *table = sg_table_new(0);
    static const SgType types[] = {SG_TEXT, SG_TEXT,    SG_REAL, SG_TEXT,    SG_TEXT,
                                   SG_TEXT, SG_INTEGER, SG_TEXT, SG_INTEGER, SG_TEXT};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        sg_table_add(table, sg_discovery_columns[i], types[i]);
    for (guint i = 0; i < results->len; i++) {
        const Result *result = &g_array_index(results, Result, i);
        const SgUrlRecord *record = result->record;
        if (no_expired && result->group == EXPIRED_NOTICE)
            continue;
        SgIsoDate deadline = sg_date_iso(result->deadline);
        sg_table_append(table, (SgCell[]){{.text = record->url},
                                          {.text = sg_page_class_name(record->page_class)},
                                          {.real = (double)record->relevance / SG_FULL_RELEVANCE},
                                          {.text = record->title},
                                          {.text = result->snippet},
                                          {.text = result->deadline ? deadline.text : NULL},
                                          {.integer = result->data_links},
                                          {.text = record->reason},
                                          sg_document_page_cell(result->document_page),
                                          sg_linked_from_cell(site, referrers, result->url)});
    }
    return table;
}

SgTable *sg_discovery_results(SgSite *site, const SgCrawlOptions *options, bool marked,
                              GError **error) {
    g_autoptr(SgFocusQuery) query = sg_focus_query_new(options, error);
    if (!query || !sg_site_urls(site, error) || !sg_site_links(site, error))
        return NULL;
    g_autoptr(GArray) results = list_results(site);
    Job job = {query, marked, sg_date_at(options->now), .results = results};
    if (!read_results(site, &job, sg_thread_count(options->threads), error))
        return NULL;
    g_array_sort(results, by_rank);
    g_autofree SgDocumentReferrers *referrers = sg_document_referrers(site, error);
    return tabulate(site, referrers, results, options->discovery.no_expired);
}
