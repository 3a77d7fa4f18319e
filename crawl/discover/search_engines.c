#include "crawl/discover/search_engines.h"

#include "base/strv.h"
#include "crawl/decompress.h"
#include "crawl/discover/search_engine_protocol.h"
#include "crawl/fetch/address.h"
#include "crawl/fetch/http.h"
#include "crawl/fetch/pace.h"
#include "page/url/url.h"

enum {
    MAX_RESPONSE_SIZE = 8 << 20,
    MAX_REDIRECTS = 5,
    RANK_FUSION_K = 60,
    POLL_INTERVAL = G_USEC_PER_SEC / 50
};

typedef struct {
    char *template;
    char *home; /* An address that the template gives. */
    char *name; /* Only its host, as the rest of the URL may hold an API key. */
    int64_t interval;
    bool has_failed;
    bool was_asked;           /* In an earlier round. */
    GHashTable *unresponsive; /* Its sources whose failure has been reported. */

    GStrv queries;
    char **query; /* The current one. */
    unsigned max_pages;
    unsigned page;
    unsigned skipped; /* The entries of its earlier pages. */
    GHashTable *seen; /* The results for it so far. */
    unsigned found;   /* For all queries. */
    char *address;    /* The URL of the next request, or NULL. */
    unsigned redirects;
    bool is_in_flight;
    bool is_private;
    int64_t due;
} Engine;

struct SgSearchEngines {
    const SgCrawlOptions *options;
    const SgCrawlObserver *observer;
    SgHttp *http;          /* Not the crawl's, as no credentials are meant for an engine. */
    char *accept_language; /* The limiter of a SearXNG refuses a request without this header. */
    GPtrArray *all;
};

static void engine_free(void *data) {
    Engine *engine = data;
    g_free(engine->template);
    g_free(engine->home);
    g_free(engine->name);
    g_hash_table_unref(engine->unresponsive);
    g_strfreev(engine->queries);
    g_free(engine->address);
    g_hash_table_unref(engine->seen);
    g_free(engine);
}

static bool add_engine(SgSearchEngines *engines, const char *given, GError **error) {
    char *template = sg_search_engine_template(given, error);
    if (!template)
        return false;
    char *url = sg_opensearch_url(template, "", 1, 0);
    double rate = engines->options->rate >= 0 ? engines->options->rate : !sg_url_is_loopback(url);
    Engine *engine = g_new(Engine, 1);
    *engine = (Engine){
        .template = template,
        .home = url,
        .unresponsive = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .name = sg_url_host_and_port(url),
        .interval = sg_pace_interval(rate),
        .seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    g_ptr_array_add(engines->all, engine);
    sg_guard_name(sg_http_guard(engines->http), url);
    return true;
}

SgSearchEngines *sg_search_engines_new(const SgCrawlOptions *options,
                                       const SgCrawlObserver *observer, GError **error) {
    SgSearchEngines *engines = g_new(SgSearchEngines, 1);
    const char *language = options->focus.language ? options->focus.language : "en";
    *engines =
        (SgSearchEngines){options, observer, sg_http_new(options, &(SgSecrets){0}, NULL, NULL),
                          g_strdup_printf("Accept-Language: %s, *;q=0.5", language),
                          g_ptr_array_new_with_free_func(engine_free)};
    for (char **given = options->discovery.engines; given && *given; given++) {
        if (!add_engine(engines, *given, error)) {
            sg_search_engines_free(engines);
            return NULL;
        }
    }
    return engines;
}

void sg_search_engines_free(SgSearchEngines *engines) {
    if (!engines)
        return;
    sg_http_free(engines->http);
    g_free(engines->accept_language);
    g_ptr_array_unref(engines->all);
    g_free(engines);
}

static void report_problem(const SgSearchEngines *engines, const Engine *engine,
                           const char *problem) {
    g_autofree char *message = g_strdup_printf("the engine %s %s", engine->name, problem);
    if (engines->observer->notice)
        engines->observer->notice(engines->observer->data, message);
}

static void report_unresponsive(const SgSearchEngines *engines, const Engine *engine,
                                const GPtrArray *sources) {
    enum { MAX_LENGTH = 500 };
    g_autoptr(GString) problem = g_string_new(NULL);
    for (unsigned i = 0; i < sources->len && problem->len < MAX_LENGTH; i++)
        if (g_hash_table_add(engine->unresponsive, g_strdup(sources->pdata[i])))
            g_string_append_printf(problem, "%s %.*s", problem->len ? "," : "lacks the results of",
                                   MAX_LENGTH, (char *)sources->pdata[i]);
    g_autofree char *valid = g_utf8_make_valid(problem->str, -1);
    if (*valid)
        report_problem(engines, engine, g_strdelimit(valid, "\r\n", ' '));
}

static void set_next_request(Engine *engine, char **query, unsigned page) {
    if (page == 1) {
        g_hash_table_remove_all(engine->seen);
        engine->skipped = 0;
    }
    engine->query = query;
    engine->page = page;
    engine->redirects = 0;
    g_free(engine->address);
    engine->address = *query && !engine->has_failed
                          ? sg_opensearch_url(engine->template, *query, page, engine->skipped)
                          : NULL;
}

/* Whether `url` may be at a private address. A private SearXNG relays results from the public web,
 * so it is trusted only for its own host. */
static bool is_trusted_result(const Engine *engine, const char *url) {
    SgUrlParts own = sg_url_split(engine->home);
    SgUrlParts parts = sg_url_split(url);
    size_t length = (size_t)(parts.port - parts.host);
    bool is_own_host = own.port - own.host == parts.port - parts.host &&
                       strncmp(own.host, parts.host, length) == 0;
    return engine->is_private &&
           (is_own_host || (sg_url_is_loopback(url) && sg_url_is_loopback(engine->home)));
}

static void add_result(const SgSearchEngines *engines, Engine *engine, const char *raw_url,
                       GHashTable *results) {
    g_autofree char *url = sg_url_identity(raw_url, engine->address, &engines->options->url_rules);
    if (!url || !g_hash_table_add(engine->seen, g_strdup(url)))
        return;
    SgSearchEngineResult *result = g_hash_table_lookup(results, url);
    if (!result) {
        result = g_new0(SgSearchEngineResult, 1);
        result->url = g_strdup(url);
        g_hash_table_insert(results, result->url, result);
    }
    result->score += 1.0 / (RANK_FUSION_K + g_hash_table_size(engine->seen));
    result->is_trusted |= is_trusted_result(engine, result->url);
    engine->found++;
}

static bool follow_redirect(Engine *engine, const SgResponse *response) {
    g_autofree char *location = sg_response_location(response);
    g_autoptr(GString) target = g_string_new(NULL);
    if (!location || engine->redirects++ == MAX_REDIRECTS ||
        !sg_url_resolve(target, location, engine->address, NULL))
        return false;
    g_free(engine->address);
    engine->address = g_strdup(target->str);
    return true;
}

static void receive(const SgSearchEngines *engines, Engine *engine, SgResponse *response,
                    GHashTable *results) {
    engine->is_in_flight = false;
    engine->is_private = response->is_private;
    engine->due = g_get_monotonic_time() + engine->interval;
    if (follow_redirect(engine, response))
        return;
    sg_response_decompress(response, MAX_RESPONSE_SIZE);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) unresponsive = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) urls = sg_search_engine_results(response, unresponsive, &error);
    report_unresponsive(engines, engine, unresponsive);
    engine->has_failed = !urls;
    if (!urls)
        report_problem(engines, engine, error->message);
    unsigned before = engine->found;
    for (unsigned i = 0; urls && i < urls->len; i++, engine->skipped++)
        if (urls->pdata[i] && *g_strstrip(urls->pdata[i]))
            add_result(engines, engine, urls->pdata[i], results);
    bool has_more = engine->found > before && sg_opensearch_has_paging(engine->template) &&
                    engine->page < engine->max_pages;
    set_next_request(engine, engine->query + !has_more, has_more ? engine->page + 1 : 1);
    if (!engine->address && !engine->has_failed && engine->found == 0 && !engine->was_asked)
        report_problem(engines, engine, "has no results");
}

/* False once no engine has anything left to ask. */
static bool send_due(const SgSearchEngines *engines) {
    bool is_busy = false;
    for (unsigned i = 0; i < engines->all->len; i++) {
        Engine *engine = engines->all->pdata[i];
        is_busy |= engine->address != NULL;
        if (!engine->address || engine->is_in_flight || engine->due > g_get_monotonic_time())
            continue;
        engine->is_in_flight = true;
        sg_http_start(engines->http,
                      &(SgTransferRequest){engine->address, SG_WANT_FILE, MAX_RESPONSE_SIZE,
                                           .headers = (char *[]){engines->accept_language, NULL},
                                           .owner = engine, .is_trusted = engine->is_private});
    }
    return is_busy;
}

static void result_free(void *result) {
    g_free(((SgSearchEngineResult *)result)->url);
    g_free(result);
}

/* Compares as floats, so that rounding from the order of summation does not break ties. */
static int compare_results(const void *a, const void *b) {
    const SgSearchEngineResult *left = *(SgSearchEngineResult *const *)a;
    const SgSearchEngineResult *right = *(SgSearchEngineResult *const *)b;
    if ((float)left->score == (float)right->score)
        return strcmp(left->url, right->url);
    return left->score > right->score ? -1 : 1;
}

/* Takes over `queries`. */
static void begin_round(Engine *engine, GStrv queries, unsigned max_pages) {
    engine->was_asked = engine->queries;
    g_strfreev(engine->queries);
    engine->queries = queries;
    engine->max_pages = max_pages;
    set_next_request(engine, queries, 1);
}

static GPtrArray *run_round(SgSearchEngines *engines) {
    g_autoptr(GHashTable) results = g_hash_table_new(g_str_hash, g_str_equal);
    const atomic_bool *stop = engines->observer->stop;
    while (!(stop && *stop) && send_due(engines)) {
        sg_http_work(engines->http, POLL_INTERVAL);
        for (SgTransferResult ended; sg_http_take(engines->http, &ended);
             sg_response_free(ended.response))
            receive(engines, ended.owner, ended.response, results);
    }
    GPtrArray *ranked = g_ptr_array_new_with_free_func(result_free);
    GHashTableIter all;
    g_hash_table_iter_init(&all, results);
    for (void *result; g_hash_table_iter_next(&all, NULL, &result);)
        g_ptr_array_add(ranked, result);
    g_ptr_array_sort(ranked, compare_results);
    return ranked;
}

GPtrArray *sg_search_engines_ask(SgSearchEngines *engines, char **queries) {
    for (unsigned i = 0; i < engines->all->len; i++)
        begin_round(engines->all->pdata[i], g_strdupv(queries),
                    engines->options->discovery.result_pages);
    return run_round(engines);
}

GPtrArray *sg_search_engines_ask_for_backlinks(SgSearchEngines *engines, const SgLinkedPage *pages,
                                               size_t count) {
    for (unsigned i = 0; i < engines->all->len; i++) {
        Engine *engine = engines->all->pdata[i];
        GStrv queries = g_new0(char *, 1);
        for (const SgLinkedPage *page = pages; page < pages + count; page++)
            if (!page->is_private || is_trusted_result(engine, page->url))
                sg_strv_take(&queries, g_strconcat("link:", page->url, NULL));
        begin_round(engine, queries, 1);
    }
    return run_round(engines);
}
