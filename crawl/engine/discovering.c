/* The engine's side of a discovery: seeds from search engines, and crossing to other hosts. */
#include "base/error.h"
#include "crawl/engine/engine.h"

#include <math.h>

enum { HOSTS_ENTERED_AT_ONCE = 4 };

bool sg_discover_begin(SgEngine *engine, GError **error) {
    const SgCrawlOptions *options = engine->options;
    if (!options->sources[0] && sg_has_secrets(&options->secrets))
        return sg_fail_usage(error, "credentials go only to the first seed, and there is none");
    if (options->discovery.engines && !engine->query->wordings[0])
        return sg_fail_usage(error, "the query has no word to ask a search engine for");
    SgEngines *engines = sg_engines_new(options, engine->observer, error);
    if (!engines)
        return false;
    engine->discovery = g_new(SgDiscovery, 1);
    *engine->discovery = (SgDiscovery){
        .engines = engines,
        .marks = sg_marks_new(),
        .site_queries = g_hash_table_new(NULL, NULL),
        .searches = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
    };
    sg_territory_init(&engine->discovery->territory);
    return true;
}

void sg_discovery_free(SgDiscovery *discovery) {
    if (!discovery)
        return;
    sg_engines_free(discovery->engines);
    sg_marks_free(discovery->marks);
    sg_territory_clear(&discovery->territory);
    g_hash_table_unref(discovery->site_queries);
    g_ptr_array_unref(discovery->searches);
    g_free(discovery);
}

SgRegion *sg_discover_region(SgEngine *engine, uint32_t url) {
    return sg_territory_region(&engine->discovery->territory, sg_engine_record(engine, url)->url);
}

static void enter(SgEngine *engine, SgRegion *region) {
    engine->discovery->territory.entered += !region->is_entered;
    region->is_entered = true;
    for (unsigned i = 0; i < region->waiting->len; i++) {
        uint32_t url = g_array_index(region->waiting, uint32_t, i);
        if (sg_engine_state(engine, url)->stage == SG_STAGE_FOREIGN)
            sg_admit_to_queue(engine, url);
    }
    g_array_set_size(region->waiting, 0);
}

bool sg_discover_detain(SgEngine *engine, uint32_t url) {
    SgRegion *region = sg_discover_region(engine, url);
    if (sg_engine_record(engine, url)->flags & SG_URL_START)
        enter(engine, region);
    if (region->is_entered)
        return false;
    g_array_append_val(region->waiting, url);
    sg_engine_set_stage(engine, url, SG_STAGE_FOREIGN);
    if (sg_engine_state(engine, url)->urgency)
        sg_discover_propose(engine, url);
    return true;
}

void sg_discover_propose(SgEngine *engine, uint32_t url) {
    if (sg_engine_state(engine, url)->stage != SG_STAGE_FOREIGN)
        return;
    sg_territory_propose(&engine->discovery->territory, sg_discover_region(engine, url),
                         sg_focus_priority(engine, url));
    engine->discovery->has_news = true;
}

void sg_discover_cross(SgEngine *engine) {
    SgDiscovery *discovery = engine->discovery;
    bool is_idle = engine->at_stage[SG_STAGE_QUEUED] + engine->at_stage[SG_STAGE_FETCHING] == 0;
    if (!is_idle && !discovery->has_news)
        return;
    discovery->has_news = false;
    float rival = sg_fetcher_best_priority(engine->fetcher);
    unsigned spare = is_idle ? HOSTS_ENTERED_AT_ONCE : 0;
    for (SgRegion *region; discovery->territory.entered < discovery->most_hosts &&
                           (region = sg_territory_best(&discovery->territory));) {
        if (spare > 0)
            spare--;
        else if (region->promise < SG_URGENT && (isinf(rival) || region->promise < rival))
            return;
        enter(engine, region);
    }
}

bool sg_discover_may_fetch(SgEngine *engine, uint32_t url) {
    SgRegion *region = sg_discover_region(engine, url);
    bool may = region->fetches < engine->options->discovery.max_host_pages ||
               sg_engine_record(engine, url)->flags & SG_URL_START;
    region->fetches += may;
    return may;
}

static void refine(SgEngine *engine, char **words, bool is_relevant) {
    if (!sg_marks_add(engine->discovery->marks, words, is_relevant))
        return;
    g_auto(GStrv) terms = sg_marks_terms(engine->discovery->marks);
    sg_leads_refine(engine->leads, (const char *const *)terms);
}

void sg_discover_note(SgEngine *engine, uint32_t url, const SgResponse *response) {
    SgRegion *region = sg_discover_region(engine, url);
    if (response->is_replayed) {
        enter(engine, region);
        region->fetches++;
    }
    region->fetches -= response->outcome == SG_BLOCKED;
    engine->discovery->has_news = true;

    const GArray *links = engine->recorder->builder->links;
    uint32_t target = sg_engine_record(engine, url)->redirect;
    if (response->is_private && target != SG_NONE)
        sg_engine_state(engine, target)->is_trusted = true;
    for (uint32_t i = sg_engine_state(engine, url)->first_link;
         response->is_private && i < links->len; i++)
        sg_engine_state(engine, g_array_index(links, SgLink, i).target)->is_trusted = true;
    sg_forms_note(engine, url, response);
    if (!response->reading)
        return;
    sg_scope_add_site(engine->scope,
                      sg_engine_record(engine, url)->url); /* Its twins fold from now on. */
    if (!sg_engine_state(engine, url)->results_page)
        refine(engine, response->reading->words, response->reading->judgement.relevance > 0);
}

/* A list of sites is never up to date, so where a seed has moved to counts as named too. */
static void follow_seed(SgEngine *engine, SgRegion *region) {
    if (region->is_entered)
        return;
    engine->discovery->named_hosts++;
    engine->discovery->most_hosts += engine->options->discovery.max_hosts == 0;
    enter(engine, region);
}

void sg_discover_look_abroad(SgEngine *engine, uint32_t url, const SgReading *reading) {
    SgUrlState page = *sg_engine_state(engine, url);
    const GArray *links = engine->recorder->builder->links;
    uint32_t redirect = sg_engine_record(engine, url)->redirect;
    if (redirect != SG_NONE && page.is_start)
        follow_seed(engine, sg_discover_region(engine, redirect));
    else if (redirect != SG_NONE)
        sg_discover_propose(engine, redirect);
    for (uint32_t i = page.first_link; reading && i < links->len; i++) {
        const SgLink *link = &g_array_index(links, SgLink, i);
        SgClues clues = reading->clues[i - page.first_link];
        bool is_recommended = !(link->flags & SG_LINK_IN_TEMPLATE) &&
                              (page.is_start || reading->judgement.relevance > 0);
        if (is_recommended || clues.url + clues.anchor + clues.near > 0)
            sg_discover_propose(engine, link->target);
    }
}

/* Each of `wordings` with each of the places and `addition`. */
static void ask_engines(SgEngine *engine, char **wordings, const char *addition) {
    char **places =
        engine->options->focus.places ? engine->options->focus.places : (char *[]){"", NULL};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **wording = wordings; *wording; wording++) {
        for (char **place = places; *place; place++) {
            g_autofree char *query = g_strconcat(*wording, **place ? " " : "", *place,
                                                 *addition ? " " : "", addition, NULL);
            g_strv_builder_add(builder, query);
        }
    }
    g_auto(GStrv) queries = g_strv_builder_end(builder);
    sg_engine_report_wait(engine, "asking the search engines");
    g_autoptr(GPtrArray) results = sg_engines_ask(engine->discovery->engines, queries);
    for (unsigned i = 0; i < results->len; i++) {
        const SgEngineResult *result = results->pdata[i];
        uint32_t url = sg_recorder_url(engine->recorder, result->url);
        sg_engine_state(engine, url)->is_trusted |= result->is_trusted;
        sg_admit_urgently(engine, url, SG_URGENCY_SEED);
        sg_admit(engine, url, NULL, 0);
    }
}

static uint32_t host_budget(const SgEngine *engine) {
    uint32_t given = engine->options->discovery.max_hosts;
    return given ? given : engine->discovery->named_hosts + SG_FURTHER_HOSTS;
}

void sg_discover_seed(SgEngine *engine) {
    SgDiscovery *discovery = engine->discovery;
    discovery->named_hosts = discovery->territory.entered;
    discovery->most_hosts = host_budget(engine);
    if (!engine->options->discovery.engines)
        return;
    ask_engines(engine, engine->query->wordings, "");
    /* A quarter of each budget waits for what the refined query brings. */
    discovery->most_hosts -=
        (discovery->most_hosts - MIN(discovery->named_hosts, discovery->most_hosts)) / 4;
    engine->max_pages -= engine->max_pages / 4;
}

bool sg_discover_refine(SgEngine *engine, GError **error) {
    g_auto(GStrv) terms = sg_marks_terms(engine->discovery->marks);
    sg_leads_refine(engine->leads, (const char *const *)terms);
    engine->discovery->most_hosts = host_budget(engine);
    engine->max_pages = engine->options->max_pages;
    if (terms[0]) {
        g_autofree char *all = g_strjoinv(", ", terms);
        sg_engine_notice(engine, "refined the query with terms that mark the relevant pages: %s",
                         all);
    }
    if (terms[0] && engine->options->discovery.engines &&
        sg_engine_pages(engine) < engine->max_pages) {
        g_autofree char *best = g_strjoin(" ", terms[0], terms[1], NULL);
        ask_engines(engine, (char *[]){engine->query->wordings[0], NULL}, best);
    }
    return sg_engine_drain(engine, error);
}

uint32_t sg_discover_finish(SgEngine *engine) {
    sg_forms_finish(engine);
    for (uint32_t url = 0; url < engine->recorder->builder->urls->len; url++) {
        if (!sg_discover_region(engine, url)->is_entered)
            sg_engine_record(engine, url)->kind = SG_URL_EXTERNAL;
    }
    const SgTerritory *territory = &engine->discovery->territory;
    uint32_t left = 0;
    for (unsigned i = 0; i < territory->candidates->len; i++)
        left += !((SgRegion *)territory->candidates->pdata[i])->is_entered;
    return territory->entered >= host_budget(engine) ? left : 0;
}
