/* The engine's side of a discovery: seeds from search engines, and crossing to other hosts. */
#include "base/error.h"
#include "crawl/engine/crawler.h"

#include <math.h>

enum { HOSTS_ENTERED_AT_ONCE = 4 };

bool sg_discover_begin(SgCrawler *crawler, GError **error) {
    const SgCrawlOptions *options = crawler->options;
    if (!options->sources[0] && sg_has_secrets(&options->secrets))
        return sg_fail_usage(error, "credentials go only to the first seed, and there is none");
    if (options->discovery.engines && !crawler->query->wordings[0])
        return sg_fail_usage(error, "the query has no word to ask a search engine for");
    SgSearchEngines *engines = sg_search_engines_new(options, crawler->observer, error);
    if (!engines)
        return false;
    crawler->discovery = g_new(SgDiscovery, 1);
    *crawler->discovery = (SgDiscovery){
        .engines = engines,
        .marks = sg_marks_new(),
        .site_queries = g_hash_table_new(NULL, NULL),
        .searches = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
    };
    sg_host_budget_init(&crawler->discovery->host_budget);
    return true;
}

void sg_discovery_free(SgDiscovery *discovery) {
    if (!discovery)
        return;
    sg_search_engines_free(discovery->engines);
    sg_marks_free(discovery->marks);
    sg_host_budget_clear(&discovery->host_budget);
    g_hash_table_unref(discovery->site_queries);
    g_ptr_array_unref(discovery->searches);
    g_free(discovery);
}

SgKnownHost *sg_discover_known_host(SgCrawler *crawler, uint32_t url) {
    return sg_host_budget_find(&crawler->discovery->host_budget,
                               sg_crawler_record(crawler, url)->url);
}

static void enter(SgCrawler *crawler, SgKnownHost *known_host) {
    crawler->discovery->host_budget.entered += !known_host->is_entered;
    known_host->is_entered = true;
    for (unsigned i = 0; i < known_host->waiting->len; i++) {
        uint32_t url = g_array_index(known_host->waiting, uint32_t, i);
        if (sg_crawler_state(crawler, url)->stage == SG_STAGE_FOREIGN)
            sg_admit_to_queue(crawler, url);
    }
    g_array_set_size(known_host->waiting, 0);
}

bool sg_discover_detain(SgCrawler *crawler, uint32_t url) {
    SgKnownHost *known_host = sg_discover_known_host(crawler, url);
    if (sg_crawler_record(crawler, url)->flags & SG_URL_START)
        enter(crawler, known_host);
    if (known_host->is_entered)
        return false;
    g_array_append_val(known_host->waiting, url);
    sg_crawler_set_stage(crawler, url, SG_STAGE_FOREIGN);
    if (sg_crawler_state(crawler, url)->urgency)
        sg_discover_propose(crawler, url);
    return true;
}

void sg_discover_propose(SgCrawler *crawler, uint32_t url) {
    if (sg_crawler_state(crawler, url)->stage != SG_STAGE_FOREIGN)
        return;
    sg_host_budget_propose(&crawler->discovery->host_budget, sg_discover_known_host(crawler, url),
                           sg_focus_priority(crawler, url));
    crawler->discovery->has_news = true;
}

void sg_discover_cross(SgCrawler *crawler) {
    SgDiscovery *discovery = crawler->discovery;
    bool is_idle = crawler->at_stage[SG_STAGE_QUEUED] + crawler->at_stage[SG_STAGE_FETCHING] == 0;
    if (!is_idle && !discovery->has_news)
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
        enter(crawler, known_host);
    }
}

bool sg_discover_may_fetch(SgCrawler *crawler, uint32_t url) {
    SgKnownHost *known_host = sg_discover_known_host(crawler, url);
    bool may = known_host->fetches < crawler->options->discovery.max_host_pages ||
               sg_crawler_record(crawler, url)->flags & SG_URL_START;
    known_host->fetches += may;
    return may;
}

static void refine(SgCrawler *crawler, char **words, bool is_relevant) {
    if (!sg_marks_add(crawler->discovery->marks, words, is_relevant))
        return;
    g_auto(GStrv) terms = sg_marks_terms(crawler->discovery->marks);
    sg_link_scorer_refine(crawler->link_scorer, (const char *const *)terms);
}

void sg_discover_note(SgCrawler *crawler, uint32_t url, const SgResponse *response) {
    SgKnownHost *known_host = sg_discover_known_host(crawler, url);
    if (response->is_replayed) {
        enter(crawler, known_host);
        known_host->fetches++;
    }
    known_host->fetches -= response->outcome == SG_BLOCKED;
    crawler->discovery->has_news = true;

    const GArray *links = crawler->recorder->builder->links;
    uint32_t target = sg_crawler_record(crawler, url)->redirect;
    if (response->is_private && target != SG_NONE)
        sg_crawler_state(crawler, target)->is_trusted = true;
    for (uint32_t i = sg_crawler_state(crawler, url)->first_link;
         response->is_private && i < links->len; i++)
        sg_crawler_state(crawler, g_array_index(links, SgLink, i).target)->is_trusted = true;
    sg_forms_note(crawler, url, response);
    if (!response->assessment)
        return;
    sg_scope_add_site(crawler->scope,
                      sg_crawler_record(crawler, url)->url); /* Its twins fold from now on. */
    if (!sg_crawler_state(crawler, url)->results_page)
        refine(crawler, response->assessment->words, response->assessment->judgement.relevance > 0);
}

/* A list of sites is never up to date, so where a seed has moved to counts as named too. */
static void follow_seed(SgCrawler *crawler, SgKnownHost *known_host) {
    if (known_host->is_entered)
        return;
    crawler->discovery->named_hosts++;
    crawler->discovery->most_hosts += crawler->options->discovery.max_hosts == 0;
    enter(crawler, known_host);
}

void sg_discover_look_abroad(SgCrawler *crawler, uint32_t url, const SgPageAssessment *assessment) {
    SgUrlState page = *sg_crawler_state(crawler, url);
    const GArray *links = crawler->recorder->builder->links;
    uint32_t redirect = sg_crawler_record(crawler, url)->redirect;
    if (redirect != SG_NONE && page.is_start)
        follow_seed(crawler, sg_discover_known_host(crawler, redirect));
    else if (redirect != SG_NONE)
        sg_discover_propose(crawler, redirect);
    for (uint32_t i = page.first_link; assessment && i < links->len; i++) {
        const SgLink *link = &g_array_index(links, SgLink, i);
        SgClues clues = assessment->clues[i - page.first_link];
        bool is_recommended = !(link->flags & SG_LINK_IN_TEMPLATE) &&
                              (page.is_start || assessment->judgement.relevance > 0);
        if (is_recommended || clues.url + clues.anchor + clues.near > 0)
            sg_discover_propose(crawler, link->target);
    }
}

/* Each of `wordings` with each of the places and `addition`. */
static void ask_engines(SgCrawler *crawler, char **wordings, const char *addition) {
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
    g_autoptr(GPtrArray) results = sg_search_engines_ask(crawler->discovery->engines, queries);
    for (unsigned i = 0; i < results->len; i++) {
        const SgSearchEngineResult *result = results->pdata[i];
        uint32_t url = sg_recorder_url(crawler->recorder, result->url);
        sg_crawler_state(crawler, url)->is_trusted |= result->is_trusted;
        sg_admit_urgently(crawler, url, SG_URGENCY_SEED);
        sg_admit(crawler, url, NULL, 0);
    }
}

static uint32_t host_limit(const SgCrawler *crawler) {
    uint32_t given = crawler->options->discovery.max_hosts;
    return given ? given : crawler->discovery->named_hosts + SG_FURTHER_HOSTS;
}

void sg_discover_seed(SgCrawler *crawler) {
    SgDiscovery *discovery = crawler->discovery;
    discovery->named_hosts = discovery->host_budget.entered;
    discovery->most_hosts = host_limit(crawler);
    if (!crawler->options->discovery.engines)
        return;
    ask_engines(crawler, crawler->query->wordings, "");
    /* A quarter of each budget waits for what the refined query brings. */
    discovery->most_hosts -=
        (discovery->most_hosts - MIN(discovery->named_hosts, discovery->most_hosts)) / 4;
    crawler->max_pages -= crawler->max_pages / 4;
}

bool sg_discover_refine(SgCrawler *crawler, GError **error) {
    g_auto(GStrv) terms = sg_marks_terms(crawler->discovery->marks);
    sg_link_scorer_refine(crawler->link_scorer, (const char *const *)terms);
    crawler->discovery->most_hosts = host_limit(crawler);
    crawler->max_pages = crawler->options->max_pages;
    if (terms[0]) {
        g_autofree char *all = g_strjoinv(", ", terms);
        sg_crawler_notice(crawler, "refined the query with terms that mark the relevant pages: %s",
                          all);
    }
    if (terms[0] && crawler->options->discovery.engines &&
        sg_crawler_pages(crawler) < crawler->max_pages) {
        g_autofree char *best = g_strjoin(" ", terms[0], terms[1], NULL);
        ask_engines(crawler, (char *[]){crawler->query->wordings[0], NULL}, best);
    }
    return sg_crawler_drain(crawler, error);
}

uint32_t sg_discover_finish(SgCrawler *crawler) {
    sg_forms_finish(crawler);
    for (uint32_t url = 0; url < crawler->recorder->builder->urls->len; url++) {
        if (!sg_discover_known_host(crawler, url)->is_entered)
            sg_crawler_record(crawler, url)->kind = SG_URL_EXTERNAL;
    }
    const SgHostBudget *host_budget = &crawler->discovery->host_budget;
    uint32_t left = 0;
    for (unsigned i = 0; i < host_budget->candidates->len; i++)
        left += !((SgKnownHost *)host_budget->candidates->pdata[i])->is_entered;
    return host_budget->entered >= host_limit(crawler) ? left : 0;
}
