#include "crawl/engine/orphans.h"

#include "crawl/decompress.h"
#include "crawl/engine/admission.h"
#include "crawl/engine/alternates.h"
#include "crawl/engine/outage.h"
#include "crawl/engine/single_requests.h"
#include "crawl/rules/sitemap.h"
#include "graph/data/traffic.h"
#include "graph/readers/url_table.h"
#include "page/url/url.h"

enum { MOST_SITEMAPS = 50000 }; /* What one index may list. */

typedef struct {
    GQueue waiting;
    GHashTable *met;   /* Owns the URLs. */
    const char *guess; /* The usual address, if it is asked for though nothing names it. */
    bool may_go_elsewhere;
    unsigned internal_pages;
    unsigned foreign_pages;
} Sitemaps;

static bool seed(SgCrawler *crawler, const char *reference, const char *base, uint16_t flag,
                 uint32_t depth) {
    g_autofree char *identity = sg_scope_internal_url(crawler->scope, reference, base);
    if (!identity)
        return false;
    sg_admit_named(crawler, sg_recorder_url(crawler->recorder, identity), flag, depth);
    return true;
}

static bool add_sitemap(const SgCrawler *crawler, Sitemaps *sitemaps, const char *reference,
                        const char *base) {
    g_autofree char *url = sg_scope_internal_url(crawler->scope, reference, base);
    if (!url && sitemaps->may_go_elsewhere)
        url = sg_scope_identify(crawler->scope, reference, base);
    if (!url)
        return false;
    if (g_hash_table_size(sitemaps->met) < MOST_SITEMAPS &&
        !g_hash_table_contains(sitemaps->met, url)) {
        g_queue_push_tail(&sitemaps->waiting, url);
        g_hash_table_add(sitemaps->met, g_steal_pointer(&url));
    }
    return true;
}

/* The pages that it lists are missing from the crawl, which is therefore incomplete. */
static void record_gap(SgCrawler *crawler, const SgResponse *response, const char *cause) {
    g_autofree char *reason =
        g_strdup_printf("it is a sitemap, so orphans may be missing: %s", cause);
    uint32_t url = sg_recorder_url(crawler->recorder, response->url);
    SgUrlRecord *record = sg_crawler_record(crawler, url);
    record->kind = SG_URL_BROKEN;
    record->status = response->status;
    record->reason = sg_site_builder_keep(crawler->recorder->builder, reason);
    record->flags |= SG_URL_UNREACHED | SG_URL_IN_SITEMAP;
    sg_crawler_set_stage(crawler, url, SG_STAGE_REFUSED);
}

static bool is_guess(const Sitemaps *sitemaps, const SgResponse *response) {
    return g_strcmp0(response->url, sitemaps->guess) == 0;
}

/* A denial of the usual address is how many hosts say that there is no such file. */
static void check_answer(SgCrawler *crawler, const Sitemaps *sitemaps, const SgResponse *response) {
    unsigned status = response->status;
    g_autofree char *denial = sg_describe_status(status);
    if (response->outcome == SG_FAILED || response->outcome == SG_UNUSABLE)
        record_gap(crawler, response, response->reason);
    else if (response->outcome == SG_REFUSED)
        sg_crawler_notice(crawler, "the sitemap %s cannot be read (%s), so orphans may be missing",
                          sg_public_url(response->url), response->reason);
    else if (status >= 400 && status != 404 && status != 410 && !is_guess(sitemaps, response))
        record_gap(crawler, response, denial);
}

static void read_sitemap(SgCrawler *crawler, Sitemaps *sitemaps, SgResponse *response) {
    sg_response_decompress(response, SG_LARGEST_SITEMAP);
    sg_response_gunzip(response, SG_LARGEST_SITEMAP);
    g_autofree char *location = sg_response_location(response);
    if (location)
        add_sitemap(crawler, sitemaps, location, response->url);
    check_answer(crawler, sitemaps, response);
    const GString *body = sg_response_is_success(response) ? response->body : NULL;
    g_autoptr(SgSitemap) sitemap = sg_sitemap_parse(body ? body->str : "", body ? body->len : 0);
    /* The site may have gone down since its last page. */
    if (sitemap->pages->len + sitemap->sitemaps->len == 0 && !is_guess(sitemaps, response))
        sg_outage_suspect(crawler, response->url);
    if (sitemap->is_cut_off)
        record_gap(crawler, response, "the file is cut off");
    else if (sg_response_is_success(response) && !(body && body->len > 0) &&
             !is_guess(sitemaps, response))
        record_gap(crawler, response, "the file is empty");
    for (unsigned i = 0; i < sitemap->sitemaps->len; i++)
        add_sitemap(crawler, sitemaps, sitemap->sitemaps->pdata[i], response->url);
    for (unsigned i = 0; i < sitemap->pages->len; i++) {
        bool is_internal =
            seed(crawler, sitemap->pages->pdata[i], response->url, SG_URL_IN_SITEMAP, 0);
        sitemaps->internal_pages += is_internal;
        sitemaps->foreign_pages += !is_internal;
    }
    sg_alternates_add_sitemap(crawler, sitemap, response->url);
}

static void read_waiting(SgCrawler *crawler, Sitemaps *sitemaps) {
    const char *last_url = crawler->current_url;
    while (sitemaps->waiting.length > 0 && sg_crawler_is_running(crawler)) {
        crawler->current_url = g_queue_pop_head(&sitemaps->waiting);
        g_autoptr(SgRequest) request =
            sg_crawler_fetch_now(crawler, crawler->current_url, SG_FOR_SITEMAP);
        if (request)
            read_sitemap(crawler, sitemaps, request->response);
    }
    crawler->current_url = last_url;
    g_queue_clear(&sitemaps->waiting);
}

static void read_named(SgCrawler *crawler, Sitemaps *sitemaps, const GPtrArray *named,
                       const char *start_page) {
    for (unsigned i = 0; i < named->len; i++)
        add_sitemap(crawler, sitemaps, named->pdata[i], start_page);
    read_waiting(crawler, sitemaps);
}

/* Another host comes last, and never for a local copy: its robots.txt names the live site's. */
static void read_sitemaps_of(SgCrawler *crawler, const char *start_page) {
    SgHost *host = sg_fetcher_host(crawler->fetcher, start_page, false);
    if (!sg_crawler_wait_until_open(crawler, host) || !host->robots)
        return;
    const GPtrArray *named = host->robots->sitemaps;
    bool is_folder = crawler->starts.folder;
    g_autoptr(GHashTable) met = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Sitemaps sitemaps = {.met = met};
    read_named(crawler, &sitemaps, named, start_page);
    if (sitemaps.internal_pages == 0) {
        add_sitemap(crawler, &sitemaps, is_folder ? "sitemap.xml" : "/sitemap.xml", start_page);
        sitemaps.guess = g_queue_peek_head(&sitemaps.waiting);
        read_waiting(crawler, &sitemaps);
    }
    sitemaps.may_go_elsewhere = !is_folder && !host->is_local && sitemaps.foreign_pages == 0;
    if (sitemaps.internal_pages == 0)
        read_named(crawler, &sitemaps, named, start_page);

    if (sitemaps.internal_pages > 0 || is_folder || !sg_crawler_is_running(crawler))
        return;
    if (sitemaps.foreign_pages > 0)
        sg_crawler_notice(crawler,
                          "the sitemap lists only pages of another site, so it shows no orphans");
    else if (named->len > 0)
        sg_crawler_notice(crawler,
                          "robots.txt names the sitemap %s, but no page could be read from it, so "
                          "orphans may be missing",
                          (char *)named->pdata[0]);
}

void sg_seed_from_sitemaps(SgCrawler *crawler) {
    for (unsigned i = crawler->seeded_start_pages; i < crawler->start_pages->len; i++)
        read_sitemaps_of(crawler, crawler->start_pages->pdata[i]);
}

/* Passes over the NULLs among `urls`. */
static void seed_listed(SgCrawler *crawler, char *const *urls, size_t count) {
    /* Where --max-depth cuts the crawl, a listed page is fetched but leads no further. */
    uint32_t depth = crawler->at_stage[SG_STAGE_TOO_DEEP] > 0 ? crawler->options->max_depth : 0;
    const char *base = crawler->start_pages->pdata[0];
    unsigned foreign = 0;
    const char *example = NULL;
    for (size_t i = 0; i < count; i++) {
        if (urls[i] && !seed(crawler, urls[i], base, SG_URL_LISTED, depth) && foreign++ == 0)
            example = urls[i];
    }
    if (foreign > 0)
        sg_crawler_notice(crawler, "left out %u of the listed URLs as not on the site, such as %s",
                          foreign, example);
}

static bool is_on_site(const char *url, void *data) {
    const SgCrawler *crawler = data;
    g_autofree char *identity =
        sg_scope_internal_url(crawler->scope, url, crawler->start_pages->pdata[0]);
    return identity;
}

void sg_seed_from_list(SgCrawler *crawler) {
    char **listed = crawler->options->listed_urls;
    seed_listed(crawler, listed, listed ? g_strv_length(listed) : 0);
    const GPtrArray *tables = crawler->options->url_tables;
    for (unsigned i = 0; tables && i < tables->len; i++) {
        g_autoptr(SgUrlColumn) column = sg_url_table_column(tables->pdata[i], is_on_site, crawler);
        if (column->remark)
            sg_crawler_notice(crawler, "%s", column->remark);
        seed_listed(crawler, (char **)column->urls->pdata, column->urls->len);
    }
}

void sg_seed_from_folder(SgCrawler *crawler) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (uint32_t url = 0; url < crawler->recorder->builder->urls->len; url++)
        if (sg_crawler_record(crawler, url)->kind == SG_URL_PAGE)
            g_ptr_array_add(known, (char *)sg_crawler_record(crawler, url)->url);
    g_autoptr(GPtrArray) others = sg_folder_list_others(crawler->starts.folder, known);
    for (unsigned i = 0; i < others->len; i++)
        seed(crawler, others->pdata[i], NULL, SG_URL_LISTED, 0);
}

/* The data is joined to the URLs met so far, so that no other spelling of one is requested. */
void sg_seed_from_data(SgCrawler *crawler) {
    const SgSiteBuilder *builder = crawler->recorder->builder;
    const SgSite so_far = {.urls = (SgUrlRecord *)builder->urls->data,
                           .url_count = builder->urls->len,
                           .start = sg_site_builder_find(builder, crawler->start_pages->pdata[0])};
    g_autoptr(SgDataJoin) join = sg_data_join_new(
        &so_far, sg_user_data_merge(NULL, crawler->options->data), crawler->options->threads);
    g_autoptr(SgTraffic) traffic = sg_traffic_new(join, NULL);
    g_auto(GStrv) urls = traffic ? sg_traffic_urls_to_request(traffic) : NULL;
    for (char **url = urls; url && *url; url++)
        seed(crawler, *url, NULL, SG_URL_LISTED, 0);
}
