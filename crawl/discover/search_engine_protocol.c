#include "crawl/discover/search_engine_protocol.h"

#include "base/error.h"
#include "crawl/feeds/feed.h"
#include "crawl/starts.h"
#include "page/json.h"
#include "page/strings.h"
#include "page/url/url.h"
#include "page/url/url_query.h"

enum { RESULTS_PER_PAGE = 20 };

static char *value_of(const char *parameter, const char *query, unsigned number, unsigned skipped) {
    if (strcmp(parameter, "searchTerms") == 0)
        return g_uri_escape_string(query, NULL, FALSE);
    if (strcmp(parameter, "startPage") == 0)
        return g_strdup_printf("%u", number);
    if (strcmp(parameter, "startIndex") == 0)
        return g_strdup_printf("%u", skipped + 1);
    if (strcmp(parameter, "count") == 0)
        return g_strdup_printf("%d", RESULTS_PER_PAGE);
    if (strcmp(parameter, "language") == 0)
        return g_strdup("*");
    return sg_list_has_word("inputEncoding outputEncoding", parameter) ? g_strdup("UTF-8") : NULL;
}

char *sg_opensearch_url(const char *template, const char *query, unsigned number,
                        unsigned skipped) {
    g_autoptr(GString) filled = g_string_new(NULL);
    for (const char *at = template; *at; at++) {
        const char *end = *at == '{' ? strchr(at, '}') : NULL;
        if (!end) {
            g_string_append_c(filled, *at);
            continue;
        }
        bool is_optional = end[-1] == '?';
        g_autofree char *parameter = g_strndup(at + 1, (size_t)(end - at) - 1 - is_optional);
        g_autofree char *value = value_of(parameter, query, number, skipped);
        if (!value && !is_optional)
            return NULL;
        g_string_append(filled, value ? value : "");
        at = end;
    }
    g_autoptr(GString) url = g_string_new(NULL);
    return sg_url_resolve(url, filled->str, NULL, NULL) ? g_strdup(url->str) : NULL;
}

bool sg_opensearch_has_paging(const char *template) {
    return strstr(template, "{startPage") || strstr(template, "{startIndex");
}

static char *searxng_template(const char *engine, GError **error) {
    g_autoptr(GString) url = g_string_new(NULL);
    if (!sg_resolve_typed(url, engine, error))
        return NULL;
    SgUrlParts parts = sg_url_split(url->str);
    g_autofree char *base = g_strndup(url->str, (size_t)(parts.query - url->str));
    if (g_str_has_suffix(base, "/"))
        base[strlen(base) - 1] = '\0';
    GString *template = g_string_new(base);
    g_string_append(template, g_str_has_suffix(base, "/search") ? "?" : "/search?");
    g_autofree char *query = g_strndup(parts.query, (size_t)(parts.fragment - parts.query));
    g_auto(GStrv) settings = sg_query_parameters(query);
    for (char **setting = settings; *setting; setting++) {
        g_autofree char *name = g_strndup(*setting, strcspn(*setting, "="));
        if (*name && !sg_list_has_word("q format pageno", name))
            g_string_append_printf(template, "%s&", *setting);
    }
    return g_string_free(
        g_string_append(template, "q={searchTerms}&format=json&pageno={startPage}"), FALSE);
}

char *sg_search_engine_template(const char *engine, GError **error) {
    g_autoptr(GString) given = g_string_new(engine);
    g_string_replace(given, "&amp;", "&", 0); /* As it is written in an OpenSearch description. */
    g_autofree char *template =
        strchr(engine, '{') ? g_strdup(given->str) : searxng_template(engine, error);
    if (!template)
        return NULL;
    g_autofree char *example = sg_opensearch_url(template, "", 1, 0);
    if (example && strstr(template, "{searchTerms"))
        return g_steal_pointer(&template);
    sg_fail_usage(error, "`engine` takes the address of a SearXNG, or a template such as "
                         "https://example.org/rss?q={searchTerms}&page={startPage?}, whose other "
                         "parameters are those of OpenSearch or end in '?'");
    return NULL;
}

static void read_unresponsive(const json_t *pairs, GPtrArray *unresponsive) {
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        const char *name = NULL;
        const char *cause = NULL;
        if (json_unpack(json_array_get(pairs, i), "[ss]", &name, &cause) == 0)
            g_ptr_array_add(unresponsive, g_strdup_printf("%s (%s)", name, cause));
    }
}

static bool read_json(const GString *body, GPtrArray *urls, GPtrArray *unresponsive) {
    json_auto_t *answer = sg_json_parse(body->str, body->len);
    read_unresponsive(json_object_get(answer, "unresponsive_engines"), unresponsive);
    const json_t *results = json_object_get(answer, "results");
    for (size_t i = 0; i < json_array_size(results); i++) {
        const char *url = json_string_value(json_object_get(json_array_get(results, i), "url"));
        g_ptr_array_add(urls, g_strdup(url));
    }
    return json_is_array(results);
}

static bool read_feed(const GString *body, GPtrArray *urls) {
    g_autoptr(SgFeed) feed = sg_feed_parse(&(SgServedFile){body->str, body->len, ""});
    for (guint i = 0; feed && i < feed->entries->len; i++) {
        const char *url = g_array_index(feed->entries, SgFeedEntry, i).url;
        g_ptr_array_add(urls, *url ? g_strdup(url) : NULL);
    }
    return feed;
}

static bool has_answer(const SgResponse *response, GError **error) {
    g_autofree char *status = sg_describe_status(response->status);
    if (response->status == 403)
        return sg_fail(
            error,
            "answers %s; a SearXNG does so unless its settings.yml lists json under search.formats",
            status);
    if (response->status == 429)
        return sg_fail(error,
                       "answers %s; try again later, or lower `rate` or `result-pages`. The "
                       "limiter of a SearXNG allows only a few requests for JSON an hour, unless "
                       "limiter.toml has your address under pass_ip",
                       status);
    if (response->status != 0 && response->status / 100 != 2)
        return sg_fail(error, "answers %s; check its address", status);
    if (response->outcome != SG_ANSWERED)
        return sg_fail(error, "gives no answer: %s", response->reason);
    return (response->body && response->body->len > 0) ||
           sg_fail(error, "gives an empty answer; check its address");
}

GPtrArray *sg_search_engine_results(const SgResponse *response, GPtrArray *unresponsive,
                                    GError **error) {
    g_autoptr(GPtrArray) urls = g_ptr_array_new_with_free_func(g_free);
    if (!has_answer(response, error))
        return NULL;
    if (read_json(response->body, urls, unresponsive) || read_feed(response->body, urls))
        return g_steal_pointer(&urls);
    bool is_html =
        sg_looks_like_html(response->body) || sg_response_declared_type(response) == SG_HTML;
    sg_fail(error,
            "answers with %s, not with results in JSON, RSS or Atom; name a SearXNG that allows "
            "JSON, or the template of a feed",
            is_html ? "HTML" : "something else");
    return NULL;
}
