#include "crawl/discover/discovery.h"

#include "base/error.h"
#include "crawl/discover/query_expansion.h"
#include "crawl/discover/search_engines.h"
#include "crawl/discover/site_search.h"
#include "crawl/engine/admission.h"

#include <math.h>

enum { HOSTS_ADMITTED_WHEN_IDLE = 4, BACKLINK_QUERIES = 3 };

typedef struct {
    uint32_t url;
    float relevance;
    bool is_private;
} RelevantPage;

struct SgDiscovery {
    SgCrawler *crawler;
    SgFocus *focus;
    SgSearchEngines *engines;
    SgQueryExpansion *expansion;
    SgHostBudget host_budget;
    SgSiteSearch site_search;
    GArray *relevant_pages; /* Of RelevantPage. */
    uint32_t seed_hosts;
    uint32_t max_hosts_now;  /* Lower than the limit until the query is expanded. */
    bool priorities_changed; /* Since admit_best_hosts last ran. */
};

static bool check_options(const SgCrawlOptions *options, const SgFocusQuery *query,
                          GError **error) {
    if (!options->sources[0] && sg_has_secrets(&options->secrets))
        return sg_fail_usage(error, "credentials go only to the first seed, and there is none");
    return !options->discovery.engines || query->plain_queries[0] ||
           sg_fail_usage(error, "the query has no word to ask a search engine for");
}

SgDiscovery *sg_discovery_new(SgCrawler *crawler, SgFocus *focus, GError **error) {
    SgSearchEngines *engines =
        check_options(crawler->options, focus->query, error)
            ? sg_search_engines_new(crawler->options, crawler->observer, error)
            : NULL;
    if (!engines)
        return NULL;
    SgDiscovery *discovery = g_new(SgDiscovery, 1);
    *discovery = (SgDiscovery){crawler, focus, engines, .expansion = sg_query_expansion_new(),
                               .relevant_pages = g_array_new(FALSE, FALSE, sizeof(RelevantPage))};
    sg_host_budget_init(&discovery->host_budget);
    sg_site_search_init(&discovery->site_search, crawler, &discovery->host_budget);
    return discovery;
}

void sg_discovery_free(SgDiscovery *discovery) {
    if (!discovery)
        return;
    sg_search_engines_free(discovery->engines);
    sg_query_expansion_free(discovery->expansion);
    sg_site_search_clear(&discovery->site_search);
    sg_host_budget_clear(&discovery->host_budget);
    g_array_unref(discovery->relevant_pages);
    g_free(discovery);
}

static SgHostState *host_of(SgDiscovery *discovery, uint32_t url) {
    return sg_host_budget_find(&discovery->host_budget,
                               sg_crawler_record(discovery->crawler, url)->url);
}

static void admit_host(SgDiscovery *discovery, SgHostState *host) {
    SgCrawler *crawler = discovery->crawler;
    discovery->host_budget.admitted_count += !host->is_admitted;
    host->is_admitted = true;
    for (unsigned i = 0; i < host->waiting->len; i++) {
        uint32_t url = g_array_index(host->waiting, uint32_t, i);
        if (sg_crawler_state(crawler, url)->stage == SG_STAGE_DELAYED)
            sg_admit_to_queue(crawler, url);
    }
    g_array_set_size(host->waiting, 0);
}

/* Makes the host of `url` a candidate for admission. */
static void propose_host(SgDiscovery *discovery, uint32_t url) {
    sg_host_budget_propose(&discovery->host_budget, host_of(discovery, url),
                           sg_url_priority(discovery->crawler, url));
    discovery->priorities_changed = true;
}

static void propose_if_delayed(SgDiscovery *discovery, uint32_t url) {
    if (sg_crawler_state(discovery->crawler, url)->stage == SG_STAGE_DELAYED)
        propose_host(discovery, url);
}

/* A URL waits until its host is admitted. */
static bool delays_url(void *self, uint32_t url) {
    SgDiscovery *discovery = self;
    SgHostState *host = host_of(discovery, url);
    if (sg_crawler_record(discovery->crawler, url)->flags & SG_URL_START)
        admit_host(discovery, host);
    if (host->is_admitted)
        return false;
    g_array_append_val(host->waiting, url);
    if (sg_crawler_state(discovery->crawler, url)->urgency)
        propose_host(discovery, url);
    return true;
}

/* Admits the hosts whose best link outranks every queued URL. */
static void admit_best_hosts(void *self) {
    SgDiscovery *discovery = self;
    SgCrawler *crawler = discovery->crawler;
    bool is_idle = crawler->at_stage[SG_STAGE_QUEUED] + crawler->at_stage[SG_STAGE_FETCHING] == 0;
    if (!sg_crawler_is_within_page_limit(crawler) || (!is_idle && !discovery->priorities_changed))
        return;
    discovery->priorities_changed = false;
    float best_queued = sg_fetcher_best_priority(crawler->fetcher);
    unsigned unconditional = is_idle ? HOSTS_ADMITTED_WHEN_IDLE : 0;
    for (SgHostState *host; discovery->host_budget.admitted_count < discovery->max_hosts_now &&
                            (host = sg_host_budget_best(&discovery->host_budget));) {
        if (unconditional > 0)
            unconditional--;
        else if (host->best_priority < SG_URGENT &&
                 (isinf(best_queued) || host->best_priority < best_queued))
            return;
        admit_host(discovery, host);
    }
}

/* Counts the URL against the budget of its host. */
static bool before_request(void *self, uint32_t url, SgFetchRequest *request) {
    SgDiscovery *discovery = self;
    SgCrawler *crawler = discovery->crawler;
    SgHostState *host = host_of(discovery, url);
    bool is_allowed = host->fetches < crawler->options->discovery.max_host_pages ||
                      sg_crawler_record(crawler, url)->flags & SG_URL_START;
    host->fetches += is_allowed;
    sg_site_search_prepare(&discovery->site_search, url, request);
    return is_allowed;
}

static void update_expansion(SgDiscovery *discovery, const GArray *words, bool is_relevant) {
    if (!sg_query_expansion_add(discovery->expansion, words, is_relevant))
        return;
    g_auto(GStrv) terms = sg_query_expansion_terms(discovery->expansion);
    sg_link_scorer_set_expansion_terms(discovery->focus->link_scorer, (const char *const *)terms);
}

static bool on_response(void *self, uint32_t url, SgResponse *response,
                        GError **error G_GNUC_UNUSED) {
    SgDiscovery *discovery = self;
    SgCrawler *crawler = discovery->crawler;
    SgHostState *host = host_of(discovery, url);
    if (response->is_replayed) {
        admit_host(discovery, host);
        host->fetches++;
    }
    host->fetches -= response->outcome == SG_BLOCKED;
    discovery->priorities_changed = true;

    const GArray *links = crawler->recorder->builder->links;
    uint32_t target = sg_crawler_record(crawler, url)->redirect;
    if (response->is_private && target != SG_NONE)
        sg_crawler_state(crawler, target)->is_trusted = true;
    for (uint32_t i = sg_crawler_state(crawler, url)->first_link;
         response->is_private && i < links->len; i++)
        sg_crawler_state(crawler, g_array_index(links, SgLink, i).target)->is_trusted = true;
    sg_site_search_on_response(&discovery->site_search, url, response);
    if (!response->assessment)
        return true;
    /* From now on, the host's variants (www, scheme) count as the same site. */
    sg_scope_add_site(crawler->scope, sg_crawler_record(crawler, url)->url);
    if (sg_crawler_state(crawler, url)->results_page)
        return true;
    RelevantPage page = {url, response->assessment->judgement.relevance, response->is_private};
    update_expansion(discovery, response->assessment->words, page.relevance > 0);
    if (page.relevance > 0)
        g_array_append_val(discovery->relevant_pages, page);
    return true;
}

/* Seed lists are often out of date, so the host that a seed redirects to counts as a seed too. */
static void admit_redirected_seed(SgDiscovery *discovery, SgHostState *host) {
    SgCrawler *crawler = discovery->crawler;
    if (host->is_admitted)
        return;
    discovery->seed_hosts++;
    discovery->max_hosts_now += crawler->options->discovery.max_hosts == 0;
    admit_host(discovery, host);
}

static void propose_linked_hosts(void *self, uint32_t url, const SgResponse *response) {
    SgDiscovery *discovery = self;
    SgCrawler *crawler = discovery->crawler;
    const SgPageAssessment *assessment = response->assessment;
    SgUrlState page = *sg_crawler_state(crawler, url);
    const GArray *links = crawler->recorder->builder->links;
    uint32_t redirect = sg_crawler_record(crawler, url)->redirect;
    if (redirect != SG_NONE && page.is_start)
        admit_redirected_seed(discovery, host_of(discovery, redirect));
    else if (redirect != SG_NONE)
        propose_if_delayed(discovery, redirect);
    for (uint32_t i = page.first_link; assessment && i < links->len; i++) {
        const SgLink *link = &g_array_index(links, SgLink, i);
        SgLinkMatch match = assessment->link_matches[i - page.first_link];
        bool is_endorsed = !(link->flags & SG_LINK_IN_TEMPLATE) &&
                           (page.is_start || assessment->judgement.relevance > 0);
        if (is_endorsed || match.url + match.anchor + match.near > 0)
            propose_if_delayed(discovery, link->target);
    }
}

void sg_discovery_attach(SgDiscovery *discovery) {
    static const SgExtensionType type = {
        .delays_url = delays_url,
        .supply_urls = admit_best_hosts,
        .before_request = before_request,
        .on_response = on_response,
        .after_links = propose_linked_hosts,
    };
    sg_crawler_extend(discovery->crawler, &type, discovery);
}

static void admit_results(SgCrawler *crawler, const GPtrArray *results) {
    for (unsigned i = 0; i < results->len; i++) {
        const SgSearchEngineResult *result = results->pdata[i];
        uint32_t url = sg_recorder_url(crawler->recorder, result->url);
        sg_crawler_state(crawler, url)->is_trusted |= result->is_trusted;
        sg_admit_urgently(crawler, url, SG_URGENCY_SEED);
        sg_admit(crawler, url, NULL, 0);
    }
}

/* Asks for each of `plain_queries` with each place, and with `addition` appended. */
static void ask_engines(SgDiscovery *discovery, char **plain_queries, const char *addition) {
    SgCrawler *crawler = discovery->crawler;
    char **places =
        crawler->options->focus.places ? crawler->options->focus.places : (char *[]){"", NULL};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **plain_query = plain_queries; *plain_query; plain_query++) {
        for (char **place = places; *place; place++) {
            g_autofree char *query = g_strconcat(*plain_query, **place ? " " : "", *place,
                                                 *addition ? " " : "", addition, NULL);
            g_strv_builder_add(builder, query);
        }
    }
    g_auto(GStrv) queries = g_strv_builder_end(builder);
    sg_crawler_report_wait(crawler, "asking the search engines");
    g_autoptr(GPtrArray) results = sg_search_engines_ask(discovery->engines, queries);
    admit_results(crawler, results);
}

static int by_relevance(const void *a, const void *b, void *crawler) {
    const RelevantPage *left = a;
    const RelevantPage *right = b;
    if (left->relevance != right->relevance)
        return left->relevance > right->relevance ? -1 : 1;
    return strcmp(sg_crawler_record(crawler, left->url)->url,
                  sg_crawler_record(crawler, right->url)->url);
}

/* A page that links to a good notice is often a list of more. Engines learn no address of a crawl
 * with credentials. */
static void ask_for_backlinks(SgDiscovery *discovery) {
    SgCrawler *crawler = discovery->crawler;
    if (sg_has_secrets(&crawler->options->secrets) || crawler->options->url_rules.secrets)
        return;
    g_array_sort_with_data(discovery->relevant_pages, by_relevance, crawler);
    SgLinkedPage best[BACKLINK_QUERIES];
    size_t count = MIN(discovery->relevant_pages->len, BACKLINK_QUERIES);
    for (size_t i = 0; i < count; i++) {
        RelevantPage page = g_array_index(discovery->relevant_pages, RelevantPage, i);
        best[i] = (SgLinkedPage){sg_crawler_record(crawler, page.url)->url, page.is_private};
    }
    sg_crawler_report_wait(crawler, "asking the search engines for links");
    g_autoptr(GPtrArray) results =
        sg_search_engines_ask_for_backlinks(discovery->engines, best, count);
    admit_results(crawler, results);
}

static uint32_t host_limit(const SgDiscovery *discovery) {
    uint32_t given = discovery->crawler->options->discovery.max_hosts;
    return given ? given : discovery->seed_hosts + SG_FURTHER_HOSTS;
}

void sg_discovery_seed(SgDiscovery *discovery) {
    SgCrawler *crawler = discovery->crawler;
    discovery->seed_hosts = discovery->host_budget.admitted_count;
    discovery->max_hosts_now = host_limit(discovery);
    if (!crawler->options->discovery.engines)
        return;
    ask_engines(discovery, discovery->focus->query->plain_queries, "");
    /* A quarter of each budget is reserved for the results of the expanded query. */
    discovery->max_hosts_now -=
        (discovery->max_hosts_now - MIN(discovery->seed_hosts, discovery->max_hosts_now)) / 4;
    crawler->max_pages -= crawler->max_pages / 4;
}

void sg_discovery_refine(SgDiscovery *discovery) {
    SgCrawler *crawler = discovery->crawler;
    g_auto(GStrv) terms = sg_query_expansion_terms(discovery->expansion);
    sg_link_scorer_set_expansion_terms(discovery->focus->link_scorer, (const char *const *)terms);
    discovery->max_hosts_now = host_limit(discovery);
    crawler->max_pages = crawler->options->max_pages;
    if (terms[0]) {
        g_autofree char *all = g_strjoinv(", ", terms);
        sg_crawler_notice(crawler,
                          "expanded the query with terms typical of the relevant pages: %s", all);
    }
    if (!crawler->options->discovery.engines || sg_crawler_pages(crawler) >= crawler->max_pages)
        return;
    if (terms[0]) {
        g_autofree char *best = g_strjoin(" ", terms[0], terms[1], NULL);
        ask_engines(discovery, (char *[]){discovery->focus->query->plain_queries[0], NULL}, best);
    }
    ask_for_backlinks(discovery);
}

uint32_t sg_discovery_finish(SgDiscovery *discovery) {
    SgCrawler *crawler = discovery->crawler;
    sg_site_search_finish(&discovery->site_search);
    for (uint32_t url = 0; url < crawler->recorder->builder->urls->len; url++) {
        if (!host_of(discovery, url)->is_admitted)
            sg_crawler_record(crawler, url)->kind = SG_URL_EXTERNAL;
    }
    const SgHostBudget *host_budget = &discovery->host_budget;
    uint32_t left = 0;
    for (unsigned i = 0; i < host_budget->candidates->len; i++)
        left += !((SgHostState *)host_budget->candidates->pdata[i])->is_admitted;
    return host_budget->admitted_count >= host_limit(discovery) ? left : 0;
}
