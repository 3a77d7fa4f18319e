/* Requests that the engine waits for, while nothing else is being fetched. */
#include "crawl/decompress.h"
#include "crawl/engine/engine.h"

enum { MOST_HOPS = 5 };

static bool keep_waiting(SgEngine *engine) {
    sg_engine_report_progress(engine);
    sg_fetcher_work(engine->fetcher, sg_share_sync(engine), false);
    return sg_engine_is_running(engine);
}

bool sg_engine_wait_until_open(SgEngine *engine, SgHost *host) {
    while (!sg_fetcher_open(engine->fetcher, host))
        if (!keep_waiting(engine))
            return false;
    return true;
}

SgRequest *sg_engine_fetch_now(SgEngine *engine, const char *url, SgPurpose purpose) {
    g_autofree char *internal = sg_scope_internal_url(engine->scope, url, NULL);
    SgHost *host = sg_fetcher_host(engine->fetcher, url, !internal);
    if (!sg_engine_is_running(engine) || !sg_engine_wait_until_open(engine, host))
        return NULL;
    sg_fetcher_request(engine->fetcher, host, &(SgErrand){url, .purpose = purpose});
    SgRequest *request = sg_fetcher_take(engine->fetcher);
    while (!request && keep_waiting(engine))
        request = sg_fetcher_take(engine->fetcher);
    return request;
}

/* Without the header, it cannot be done twice. */
static void decompress(const SgEngine *engine, SgResponse *response) {
    sg_response_decompress(response, engine->options->max_body_size);
    sg_response_remove_header(response, "Content-Encoding");
}

SgResponse *sg_engine_fetch_page(SgEngine *engine, const char *first_url, bool *has_moved) {
    g_autofree char *url = g_strdup(first_url);
    for (unsigned hop = 0; url && hop <= MOST_HOPS && !sg_scope_is_action(engine->scope, url);
         hop++) {
        g_autoptr(SgRequest) request = sg_engine_fetch_now(engine, url, SG_FOR_CHECK);
        if (!request)
            break;
        SgResponse *response = request->response;
        decompress(engine, response);
        if (sg_response_is_success(response) && response->body)
            return g_steal_pointer(&request->response);
        if (has_moved)
            *has_moved |= response->status == 301 || response->status == 308;
        g_autofree char *location = sg_response_location(response);
        g_free(url);
        url = location ? sg_scope_internal_url(engine->scope, location, response->url) : NULL;
    }
    return NULL;
}

SgHashSet *sg_engine_words_of(const SgEngine *engine, SgHtmlParser *parser, SgResponse *response) {
    decompress(engine, response);
    if (!response->body)
        return NULL;
    g_autofree char *type = sg_response_header(response, "Content-Type");
    SgHtmlSource source = {response->body->str, response->body->len, type ? type : ""};
    return sg_lasting_words(parser, &source, response->url);
}
