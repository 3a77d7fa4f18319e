#include "crawl/render/request_rules.h"

#include "crawl/render/analytics.h"
#include "page/strings.h"
#include "page/url/url.h"

#include <jansson.h>

bool sg_request_is_for_code(const char *type) {
    return sg_list_has_word("Script Stylesheet", type);
}

bool sg_is_first_party(const SgCrawlOptions *options, const SgScope *scope, const char *url,
                       const char *page_url) {
    if (!options->discovery.is_on) {
        g_autofree char *internal = sg_scope_internal_url(scope, url, NULL);
        return internal;
    }
    g_autofree char *host = sg_url_host_and_port(url);
    g_autofree char *own = sg_url_host_and_port(page_url);
    return strcmp(sg_without_www(host), sg_without_www(own)) == 0;
}

static bool is_graphql_query(const json_t *operation) {
    const char *text = json_string_value(json_object_get(operation, "query"));
    return text && g_regex_match_simple("^(\\s|#.*\\n)*(\\{|query\\b|fragment\\b)", text, 0, 0) &&
           !g_regex_match_simple("\\b(mutation|subscription)\\b", text, 0, 0);
}

/* GraphQL reads by POST, and says whether it also writes. */
static bool only_reads(const SgBrowserRequest *request) {
    if (sg_list_has_word("GET HEAD OPTIONS", request->method))
        return true;
    json_auto_t *body = json_loads(request->body, 0, NULL);
    bool are_queries = json_array_size(body) > 0;
    for (size_t i = 0; i < json_array_size(body); i++)
        are_queries &= is_graphql_query(json_array_get(body, i));
    return strcmp(request->method, "POST") == 0 && (are_queries || is_graphql_query(body));
}

SgRequestRuling sg_request_ruling(const SgCrawlOptions *options, const SgScope *scope,
                                  const SgBrowserRequest *request, const char *page_url) {
    bool is_code = sg_request_is_for_code(request->type);
    if ((!is_code && !sg_list_has_word("XHR Fetch Preflight", request->type)) ||
        request->is_prefetch || request->is_event_stream || sg_is_analytics_url(request->url) ||
        sg_is_media_url(request->url))
        return SG_REQUEST_NEEDLESS;
    if (!only_reads(request))
        return SG_REQUEST_SUBMITS;
    bool is_file =
        is_code && g_regex_match_simple("^[^?]*\\.(m?js|css)(\\?|$)", request->url, 0, 0);
    if (!is_file && sg_scope_is_action(scope, request->url))
        return SG_REQUEST_ACTS;
    if (sg_scope_exclusion(scope, request->url) == sg_reason_text(SG_REASON_EXCLUDED))
        return SG_REQUEST_EXCLUDED;
    return options->rendering.no_third_party &&
                   !sg_is_first_party(options, scope, request->url, page_url)
               ? SG_REQUEST_THIRD_PARTY
               : SG_REQUEST_ALLOWED;
}

const char *sg_request_ruling_text(SgRequestRuling ruling) {
    static const char *const texts[] = {
        [SG_REQUEST_SUBMITS] = "it may change something, and nothing is submitted",
        [SG_REQUEST_ACTS] = "it looks like an action; `follow-actions` requests it",
        [SG_REQUEST_EXCLUDED] = "`exclude` matches it",
        [SG_REQUEST_THIRD_PARTY] = "`no-third-party` forbids its host",
    };
    return texts[ruling];
}
