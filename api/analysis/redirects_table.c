#include "api/analysis/redirects_table.h"

#include "restructure/diff/redirect_chain.h"

/* The number of pages that link to each URL, in a new array. */
static uint32_t *count_linking_pages(const SgSite *site) {
    uint32_t *counts = g_new0(uint32_t, (size_t)site->url_count + 1);
    g_autofree uint32_t *last_sources = g_new0(uint32_t, (size_t)site->url_count + 1);
    for (size_t i = 0; i < site->links->count; i++) {
        const SgLink *link = &site->links->items[i];
        if (link->source < sg_site_page_count(site) &&
            last_sources[link->target] != link->source + 1)
            counts[link->target]++;
        last_sources[link->target] = link->source + 1;
    }
    return counts;
}

static SgCell status_of(const SgUrlRecord *record) {
    return (SgCell){.integer = record && record->status ? record->status : SG_NULL_INTEGER};
}

typedef struct {
    const uint32_t *inlinks;
    const SgWeights *weights;
} Ranking;

static int most_used_first(const void *left, const void *right, void *data) {
    const Ranking *ranking = data;
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    double difference = ranking->weights ? ranking->weights->own[b] - ranking->weights->own[a] : 0;
    if (difference == 0)
        difference = (double)ranking->inlinks[b] - ranking->inlinks[a];
    return (difference > 0) - (difference < 0);
}

SgTable *sg_redirects_table(const SgAnalysis *analysis) {
    const SgSite *site = analysis->site;
    const SgWeights *weights = analysis->weights;
    g_autofree uint32_t *inlinks = count_linking_pages(site);
    g_autoptr(GArray) urls = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t url = sg_site_page_count(site); url < site->url_count; url++)
        if (site->urls[url].kind == SG_URL_REDIRECT &&
            !(analysis->filter && sg_url_filter_refusal(analysis->filter, site->urls[url].url)))
            g_array_append_val(urls, url);
    g_array_sort_with_data(urls, most_used_first, &(Ranking){inlinks, weights});

    SgTable *table = sg_table_new(0);
    sg_table_add(table, "url", SG_TEXT);
    sg_table_add(table, "status", SG_INTEGER);
    sg_table_add(table, "target", SG_TEXT);
    sg_table_add(table, "hops", SG_INTEGER);
    sg_table_add(table, "target_status", SG_INTEGER);
    sg_table_add(table, "inlinks", SG_INTEGER);
    if (weights)
        sg_weights_add_column(table, weights);
    for (guint i = 0; i < urls->len; i++) {
        uint32_t url = g_array_index(urls, uint32_t, i);
        SgRedirectChain chain = sg_redirect_chain_from(site->urls, url);
        const SgUrlRecord *end = chain.end == SG_NONE ? NULL : &site->urls[chain.end];
        sg_table_append(
            table, (SgCell[]){{.text = site->urls[url].url},
                              status_of(&site->urls[url]),
                              {.text = end ? end->url : "(a loop)"},
                              {.integer = end ? chain.hops : SG_NULL_INTEGER},
                              status_of(end),
                              {.integer = inlinks[url]},
                              weights ? sg_weights_cell(weights, weights->own[url]) : (SgCell){0}});
    }
    return table;
}
