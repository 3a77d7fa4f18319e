#include "api/collect/discovery_results.h"

#include "api/analysis/focus_columns.h"
#include "api/search/excerpt.h"
#include "base/parallel.h"
#include "crawl/focus/query.h"
#include "graph/responses.h"
#include "page/page.h"
#include "search/pattern/scorer.h"

const char *const sg_discovery_columns[] = {"url",     "class",      "relevance", "title",
                                            "snippet", "data_links", "reason",    NULL};
const char *const sg_default_discovery_columns[] = {"url",   "class",   "relevance",
                                                    "title", "snippet", NULL};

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

typedef struct {
    const SgUrlRecord *urls;
    const uint32_t *data_links;
    const SgFocusQuery *query;
    bool marked;
    SgScorer **scorers; /* By worker. */
    char **snippets;    /* By page. */
} Results;

static int compare_pages(const void *a, const void *b, void *data) {
    const Results *results = data;
    uint32_t left = *(const uint32_t *)a;
    uint32_t right = *(const uint32_t *)b;
    const SgUrlRecord *urls = results->urls;
    if (urls[left].page_class != urls[right].page_class)
        return urls[right].page_class - urls[left].page_class;
    if (urls[left].page_class == SG_CLASS_HUB &&
        results->data_links[left] != results->data_links[right])
        return results->data_links[left] > results->data_links[right] ? -1 : 1;
    int by_relevance = urls[right].relevance - urls[left].relevance;
    return by_relevance ? by_relevance : strcmp(urls[left].url, urls[right].url);
}

static void make_snippet(uint32_t page, const SgHtmlSource *source, SgHtmlParser *parser,
                         unsigned worker, void *data) {
    const Results *results = data;
    const SgFocusQuery *query = results->query;
    if (!results->scorers[worker])
        results->scorers[worker] = sg_scorer_new(query->patterns, query->languages, NULL);
    g_autoptr(SgText) text = sg_text_new();
    sg_text_read(text, parser, source, sg_patterns_detail(query->patterns));
    sg_scorer_read(results->scorers[worker], results->urls[page].url, text);
    SgScore score;
    if (sg_scorer_finish(results->scorers[worker], text->content->len, &score, NULL) &&
        *score.evidence)
        results->snippets[page] = sg_excerpt(score.evidence, (SgRange *)score.hits->data,
                                             score.hits->len, SG_SNIPPET_LENGTH, results->marked);
}

static SgTable *tabulate(const Results *results, const GArray *pages) {
    SgTable *table = sg_table_new(0);
    static const SgType types[] = {SG_TEXT, SG_TEXT,    SG_REAL, SG_TEXT,
                                   SG_TEXT, SG_INTEGER, SG_TEXT};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        sg_table_add(table, sg_discovery_columns[i], types[i]);
    for (unsigned i = 0; i < pages->len; i++) {
        uint32_t page = g_array_index(pages, uint32_t, i);
        const SgUrlRecord *record = &results->urls[page];
        g_autofree char *snippet = results->snippets[page];
        sg_table_append(table, (SgCell[]){{.text = record->url},
                                          {.text = sg_page_class_name(record->page_class)},
                                          {.real = (double)record->relevance / SG_FULL_RELEVANCE},
                                          {.text = record->title},
                                          {.text = snippet},
                                          {.integer = results->data_links[page]},
                                          {.text = record->reason}});
    }
    return table;
}

SgTable *sg_discovery_results(SgSite *site, const SgCrawlOptions *options, bool marked,
                              GError **error) {
    g_autoptr(SgFocusQuery) query = sg_focus_query_new(options, error);
    if (!query || !sg_site_urls(site, error) || !sg_site_links(site, error))
        return NULL;
    g_autofree uint32_t *data_links = count_data_links(site);
    g_autoptr(GArray) pages = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), 1);
    for (uint32_t page = 0; page < sg_site_page_count(site); page++)
        if (site->urls[page].relevance > 0 ||
            (site->urls[page].page_class == SG_CLASS_HUB && data_links[page] > 0))
            g_array_append_val(pages, page);

    unsigned threads = sg_thread_count(options->threads);
    g_autofree SgScorer **scorers = g_new0(SgScorer *, threads);
    g_autofree char **snippets = g_new0(char *, site->url_count + 1);
    Results results = {site->urls, data_links, query, marked, scorers, snippets};
    g_array_sort_with_data(pages, compare_pages, &results);
    bool is_read = sg_site_visit_sources(site, (uint32_t *)pages->data, pages->len, threads,
                                         make_snippet, &results, error);
    for (unsigned i = 0; i < threads; i++)
        sg_scorer_free(scorers[i]);
    g_autoptr(SgTable) table = tabulate(&results, pages);
    return is_read ? g_steal_pointer(&table) : NULL;
}
