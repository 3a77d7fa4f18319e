#include "crawl/discover/discovery.h"

#include "base/error.h"
#include "crawl/discover/query_expansion.h"
#include "crawl/discover/search_engines.h"
#include "crawl/discover/site_search.h"
#include "crawl/engine/admission.h"

#include <math.h>

enum { HOSTS_ENTERED_AT_ONCE = 4 };

struct SgDiscovery {
    SgCrawler *crawler;
    SgFocus *focus;
    SgSearchEngines *engines;
    SgQueryExpansion *expansion;
    SgHostBudget host_budget;
    SgSiteSearch site_search;
    uint32_t named_hosts;
    uint32_t most_hosts; /* For now. */
    bool has_news;       /* Since crossing was last considered. */
};

static bool check_options(const SgCrawlOptions *options, const SgFocusQuery *query,
                          GError **error) {
    if (!options->sources[0] && sg_has_secrets(&options->secrets))
        return sg_fail_usage(error, "credentials go only to the first seed, and there is none");
    return !options->discovery.engines || query->wordings[0] ||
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
    *discovery = (SgDiscovery){crawler, focus, engines, .expansion = sg_query_expansion_new()};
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
    g_free(discovery);
}

static SgKnownHost *host_of(SgDiscovery *discovery, uint32_t url) {
    return sg_host_budget_find(&discovery->host_budget,
                               sg_crawler_record(discovery->crawler, url)->url);
}

static void enter(SgDiscovery *discovery, SgKnownHost *known_host) {
    SgCrawler *crawler = discovery->crawler;
    discovery->host_budget.entered += !known_host->is_entered;
    known_host->is_entered = true;
    for (unsigned i = 0; i < known_host->waiting->len; i++) {
        uint32_t url = g_array_index(known_host->waiting, uint32_t, i);
        if (sg_crawler_state(crawler, url)->stage == SG_STAGE_DELAYED)
            sg_admit_to_queue(crawler, url);
    }
    g_array_set_size(known_host->waiting, 0);
}

/* Makes `url` a reason to enter its host. */
static void propose_host(SgDiscovery *discovery, uint32_t url) {
    sg_host_budget_propose(&discovery->host_budget, host_of(discovery, url),
                           sg_url_priority(discovery->crawler, url));
    discovery->has_news = true;
}

static void propose_if_delayed(SgDiscovery *discovery, uint32_t url) {
    if (sg_crawler_state(discovery->crawler, url)->stage == SG_STAGE_DELAYED)
        propose_host(discovery, url);
}

/* A URL waits until its host is entered. */
static bool delays_url(void *self, uint32_t url) {
    SgDiscovery *discovery = self;
    SgKnownHost *known_host = host_of(discovery, url);
    if (sg_crawler_record(discovery->crawler, url)->flags & SG_URL_START)
        enter(discovery, known_host);
    if (known_host->is_entered)
        return false;
    g_array_append_val(known_host->waiting, url);
    if (sg_crawler_state(discovery->crawler, url)->urgency)
        propose_host(discovery, url);
    return true;
}

/* Enters the hosts whose best link outranks all that is queued. */
static void enter_best_hosts(void *self) {
    SgDiscovery *discovery = self;
    SgCrawler *crawler = discovery->crawler;
    bool is_idle = crawler->at_stage[SG_STAGE_QUEUED] + crawler->at_stage[SG_STAGE_FETCHING] == 0;
    if (!sg_crawler_is_within_page_limit(crawler) || (!is_idle && !discovery->has_news))
        return;
    discovery->has_news = false;
    float rival = sg_fetcher_best_priority(crawler->fetcher);
    unsigned spare = is_idle ? HOSTS_ENTERED_AT_ONCE : 0;
    for (SgKnownHost *known_host; discovery->host_budget.entered < discovery->most_hosts &&
                                  (known_host = sg_host_budget_best(&discovery->host_budget));) {
        if (spare > 0)
            spare--;
        else if (known_host->best_priority < SG_URGENT &&
                 (isinf(rival) || known_host->best_priority < rival))
            return;
        enter(discovery, known_host);
    }
}

/* Counts the URL against the budget of its host. */
static bool before_request(void *self, uint32_t url, SgFetchRequest *request) {
    SgDiscovery *discovery = self;
    SgCrawler *crawler = discovery->crawler;
    SgKnownHost *known_host = host_of(discovery, url);
    bool may = known_host->fetches < crawler->options->discovery.max_host_pages ||
               sg_crawler_record(crawler, url)->flags & SG_URL_START;
    known_host->fetches += may;
    sg_site_search_prepare(&discovery->site_search, url, request);
    return may;
}

static void refine(SgDiscovery *discovery, char **words, bool is_relevant) {
    if (!sg_query_expansion_add(discovery->expansion, words, is_relevant))
        return;
    g_auto(GStrv) terms = sg_query_expansion_terms(discovery->expansion);
    sg_link_scorer_refine(discovery->focus->link_scorer, (const char *const *)terms);
}

static bool on_response(void *self, uint32_t url, SgResponse *response,
                        GError **error G_GNUC_UNUSED) {
    SgDiscovery *discovery = self;
    SgCrawler *crawler = discovery->crawler;
    SgKnownHost *known_host = host_of(discovery, url);
    if (response->is_replayed) {
        enter(discovery, known_host);
        known_host->fetches++;
    }
    known_host->fetches -= response->outcome == SG_BLOCKED;
    discovery->has_news = true;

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
    sg_scope_add_site(crawler->scope,
                      sg_crawler_record(crawler, url)->url); /* Its twins fold from now on. */
    if (!sg_crawler_state(crawler, url)->results_page)
        refine(discovery, response->assessment->words,
               response->assessment->judgement.relevance > 0);
    return true;
}

/* A list of sites is never up to date, so where a seed has moved to counts as named too. */
static void follow_seed(SgDiscovery *discovery, SgKnownHost *known_host) {
    SgCrawler *crawler = discovery->crawler;
    if (known_host->is_entered)
        return;
    discovery->named_hosts++;
    discovery->most_hosts += crawler->options->discovery.max_hosts == 0;
    enter(discovery, known_host);
}

static void propose_linked_hosts(void *self, uint32_t url, const SgResponse *response) {
    SgDiscovery *discovery = self;
    SgCrawler *crawler = discovery->crawler;
    const SgPageAssessment *assessment = response->assessment;
    SgUrlState page = *sg_crawler_state(crawler, url);
    const GArray *links = crawler->recorder->builder->links;
    uint32_t redirect = sg_crawler_record(crawler, url)->redirect;
    if (redirect != SG_NONE && page.is_start)
        follow_seed(discovery, host_of(discovery, redirect));
    else if (redirect != SG_NONE)
        propose_if_delayed(discovery, redirect);
    for (uint32_t i = page.first_link; assessment && i < links->len; i++) {
        const SgLink *link = &g_array_index(links, SgLink, i);
        SgClues clues = assessment->clues[i - page.first_link];
        bool is_recommended = !(link->flags & SG_LINK_IN_TEMPLATE) &&
                              (page.is_start || assessment->judgement.relevance > 0);
        if (is_recommended || clues.url + clues.anchor + clues.near > 0)
            propose_if_delayed(discovery, link->target);
    }
}

void sg_discovery_attach(SgDiscovery *discovery) {
    static const SgExtensionType type = {
        .delays_url = delays_url,
        .supply_urls = enter_best_hosts,
        .before_request = before_request,
        .on_response = on_response,
        .after_links = propose_linked_hosts,
    };
    sg_crawler_extend(discovery->crawler, &type, discovery);
}

/* Each of `wordings` with each of the places and `addition`. */
static void ask_engines(SgDiscovery *discovery, char **wordings, const char *addition) {
    SgCrawler *crawler = discovery->crawler;
    char **places =
        crawler->options->focus.places ? crawler->options->focus.places : (char *[]){"", NULL};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **wording = wordings; *wording; wording++) {
        for (char **place = places; *place; place++) {
            g_autofree char *query = g_strconcat(*wording, **place ? " " : "", *place,
                                                 *addition ? " " : "", addition, NULL);
            g_strv_builder_add(builder, query);
        }
    }
    g_auto(GStrv) queries = g_strv_builder_end(builder);
    sg_crawler_report_wait(crawler, "asking the search engines");
    g_autoptr(GPtrArray) results = sg_search_engines_ask(discovery->engines, queries);
    for (unsigned i = 0; i < results->len; i++) {
        const SgSearchEngineResult *result = results->pdata[i];
        uint32_t url = sg_recorder_url(crawler->recorder, result->url);
        sg_crawler_state(crawler, url)->is_trusted |= result->is_trusted;
        sg_admit_urgently(crawler, url, SG_URGENCY_SEED);
        sg_admit(crawler, url, NULL, 0);
    }
}

static uint32_t host_limit(const SgDiscovery *discovery) {
    uint32_t given = discovery->crawler->options->discovery.max_hosts;
    return given ? given : discovery->named_hosts + SG_FURTHER_HOSTS;
}

void sg_discovery_seed(SgDiscovery *discovery) {
    SgCrawler *crawler = discovery->crawler;
    discovery->named_hosts = discovery->host_budget.entered;
    discovery->most_hosts = host_limit(discovery);
    if (!crawler->options->discovery.engines)
        return;
    ask_engines(discovery, discovery->focus->query->wordings, "");
    /* A quarter of each budget waits for what the refined query brings. */
    discovery->most_hosts -=
        (discovery->most_hosts - MIN(discovery->named_hosts, discovery->most_hosts)) / 4;
    crawler->max_pages -= crawler->max_pages / 4;
}

void sg_discovery_refine(SgDiscovery *discovery) {
    SgCrawler *crawler = discovery->crawler;
    g_auto(GStrv) terms = sg_query_expansion_terms(discovery->expansion);
    sg_link_scorer_refine(discovery->focus->link_scorer, (const char *const *)terms);
    discovery->most_hosts = host_limit(discovery);
    crawler->max_pages = crawler->options->max_pages;
    if (terms[0]) {
        g_autofree char *all = g_strjoinv(", ", terms);
        sg_crawler_notice(crawler, "refined the query with terms that mark the relevant pages: %s",
                          all);
    }
    if (terms[0] && crawler->options->discovery.engines &&
        sg_crawler_pages(crawler) < crawler->max_pages) {
        g_autofree char *best = g_strjoin(" ", terms[0], terms[1], NULL);
        ask_engines(discovery, (char *[]){discovery->focus->query->wordings[0], NULL}, best);
    }
}

uint32_t sg_discovery_finish(SgDiscovery *discovery) {
    SgCrawler *crawler = discovery->crawler;
    sg_site_search_finish(&discovery->site_search);
    for (uint32_t url = 0; url < crawler->recorder->builder->urls->len; url++) {
        if (!host_of(discovery, url)->is_entered)
            sg_crawler_record(crawler, url)->kind = SG_URL_EXTERNAL;
    }
    const SgHostBudget *host_budget = &discovery->host_budget;
    uint32_t left = 0;
    for (unsigned i = 0; i < host_budget->candidates->len; i++)
        left += !((SgKnownHost *)host_budget->candidates->pdata[i])->is_entered;
    return host_budget->entered >= host_limit(discovery) ? left : 0;
}
