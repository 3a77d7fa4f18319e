#include "crawl/engine/single_requests.h"

#include "crawl/decompress.h"
#include "crawl/rules/placeholder.h"

enum { MOST_HOPS = 5 };

bool sg_crawler_keep_waiting(SgCrawler *crawler) {
    sg_crawler_report_progress(crawler);
    sg_fetcher_work(crawler->fetcher, sg_crawler_poll(crawler), false);
    return sg_crawler_is_running(crawler);
}

bool sg_crawler_wait_until_open(SgCrawler *crawler, SgHost *host) {
    while (!sg_fetcher_open(crawler->fetcher, host))
        if (!sg_crawler_keep_waiting(crawler))
            return false;
    return true;
}

SgRequest *sg_crawler_fetch_now(SgCrawler *crawler, const char *url, SgPurpose purpose) {
    g_autofree char *internal = sg_scope_internal_url(crawler->scope, url, NULL);
    SgHost *host = sg_fetcher_host(crawler->fetcher, url, !internal);
    if (!sg_crawler_is_running(crawler) || !sg_crawler_wait_until_open(crawler, host))
        return NULL;
    sg_fetcher_request(crawler->fetcher, host, &(SgFetchRequest){url, .purpose = purpose});
    SgRequest *request = sg_fetcher_take(crawler->fetcher);
    while (!request && sg_crawler_keep_waiting(crawler))
        request = sg_fetcher_take(crawler->fetcher);
    SG_FOR_EXTENSIONS (extension, crawler, completes_response) {
        if (request && request->want == SG_WANT_PAGE)
            extension->type->completes_response(extension->self, &request->response);
    }
    return request;
}

/* Without the header, it cannot be done twice. */
static void decompress(const SgCrawler *crawler, SgResponse *response) {
    sg_response_decompress(response, crawler->options->max_body_size);
    sg_response_remove_header(response, "Content-Encoding");
}

SgResponse *sg_crawler_fetch_page(SgCrawler *crawler, const char *first_url, bool *has_moved) {
    g_autofree char *url = g_strdup(first_url);
    for (unsigned hop = 0; url && hop <= MOST_HOPS && !sg_scope_is_action(crawler->scope, url);
         hop++) {
        g_autoptr(SgRequest) request = sg_crawler_fetch_now(crawler, url, SG_FOR_CHECK);
        if (!request)
            break;
        SgResponse *response = request->response;
        decompress(crawler, response);
        if (sg_response_is_success(response) && response->body)
            return g_steal_pointer(&request->response);
        if (has_moved)
            *has_moved |= response->status == 301 || response->status == 308;
        g_autofree char *location = sg_response_location(response);
        g_free(url);
        url = location ? sg_scope_internal_route(crawler->scope, location, response->url) : NULL;
    }
    return NULL;
}

SgHashSet *sg_crawler_words_of(const SgCrawler *crawler, SgHtmlParser *parser,
                               SgResponse *response) {
    decompress(crawler, response);
    if (!response->body)
        return NULL;
    g_autofree char *type = sg_response_header(response, "Content-Type");
    SgHtmlSource source = {response->body->str, response->body->len, type ? type : ""};
    return sg_lasting_words(parser, &source, response->url);
}
