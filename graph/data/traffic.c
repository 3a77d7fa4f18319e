#include "graph/data/traffic.h"

enum { MIN_VISITS = 5, MAX_REQUESTS = 5000 };

static bool is_of_backlinks(SgMeasure measure) {
    return measure == SG_MEASURE_BACKLINKS || measure == SG_MEASURE_REFERRING_DOMAINS;
}

SgTraffic *sg_traffic_new(const SgDataJoin *join, const SgWeights *weights) {
    const char *visits = sg_user_data_find(join->data, SG_MEASURE_CLICKS, SG_MEASURE_USERS);
    const char *backlinks =
        sg_user_data_find(join->data, SG_MEASURE_BACKLINKS, SG_MEASURE_REFERRING_DOMAINS);
    if (weights && weights->is_amount)
        *(is_of_backlinks(weights->measure) ? &backlinks : &visits) = weights->name;
    if (!visits && !backlinks)
        return NULL;
    SgTraffic *traffic = g_new0(SgTraffic, 1);
    traffic->visits = visits ? sg_weights_of_data(join, visits) : NULL;
    traffic->backlinks = backlinks ? sg_weights_of_data(join, backlinks) : NULL;
    traffic->not_crawled = sg_data_join_not_crawled(
        join, (const char *[]){visits ? visits : backlinks, visits ? backlinks : NULL, NULL});
    traffic->total_visits = visits ? traffic->visits->total : 0;
    for (size_t row = 0; row < traffic->not_crawled->row_count; row++)
        traffic->total_visits += sg_traffic_of_not_crawled(traffic, row).visits;
    return traffic;
}

void sg_traffic_free(SgTraffic *traffic) {
    if (!traffic)
        return;
    sg_weights_free(traffic->visits);
    sg_weights_free(traffic->backlinks);
    sg_table_free(traffic->not_crawled);
    g_free(traffic);
}

SgUrlTraffic sg_traffic_of_url(const SgTraffic *traffic, uint32_t url) {
    return (SgUrlTraffic){traffic->visits ? traffic->visits->of_url[url] : 0,
                          traffic->backlinks ? traffic->backlinks->of_url[url] : 0};
}

static double amount_at(const SgTable *table, size_t column, size_t row) {
    return fmax(sg_column_number(sg_table_at(table, column), row), 0);
}

SgUrlTraffic sg_traffic_of_not_crawled(const SgTraffic *traffic, size_t row) {
    const SgTable *table = traffic->not_crawled;
    return (SgUrlTraffic){traffic->visits ? amount_at(table, 1, row) : 0,
                          traffic->backlinks ? amount_at(table, table->columns->len - 1, row) : 0};
}

static bool are_clicks(const SgTraffic *traffic, SgUrlTraffic amount) {
    return amount.visits > 0 && traffic->visits->measure == SG_MEASURE_CLICKS;
}

bool sg_traffic_is_slight(const SgTraffic *traffic, SgUrlTraffic amount) {
    bool is_few = amount.visits < MIN_VISITS && amount.visits <= traffic->total_visits / 100;
    return is_few && amount.backlinks == 0 && !are_clicks(traffic, amount);
}

/* A query that the site never links to is mostly a campaign's or a visitor's own, and would give a
 * second copy of a page. A search engine lists only those that it takes for pages. */
char **sg_traffic_urls_to_request(const SgTraffic *traffic) {
    const SgTable *table = traffic->not_crawled;
    const SgSortKey keys[] = {{sg_table_at(table, 1), true},
                              {sg_table_at(table, table->columns->len - 1), true}};
    g_autofree size_t *rows = sg_table_order(table, keys, G_N_ELEMENTS(keys));
    GPtrArray *urls = g_ptr_array_new();
    for (size_t i = 0; i < table->row_count && urls->len < MAX_REQUESTS; i++) {
        const char *url = sg_table_at(table, 0)->cells[rows[i]].text;
        SgUrlTraffic amount = sg_traffic_of_not_crawled(traffic, rows[i]);
        if (!sg_traffic_is_slight(traffic, amount) &&
            (!strchr(url, '?') || are_clicks(traffic, amount)))
            g_ptr_array_add(urls, g_strdup(url));
    }
    g_ptr_array_add(urls, NULL);
    return (char **)g_ptr_array_free(urls, FALSE);
}
