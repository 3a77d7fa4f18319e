/* In a discovery, each site's own search goes first: its form, its results, and their next page. */
#include "crawl/discover/search_form.h"
#include "crawl/engine/engine.h"

static void submit(SgEngine *engine, const SgSiteQuery *query, const SgUrlState *page,
                   bool is_trusted) {
    g_autoptr(GString) identity = g_string_new(query->url);
    sg_url_identify(identity, NULL);
    uint32_t url = sg_recorder_url(engine->recorder, identity->str);
    SgUrlState *state = sg_engine_state(engine, url);
    if (state->stage >= SG_STAGE_FETCHING)
        return;
    state->results_page = 1;
    state->is_trusted |= is_trusted;
    g_hash_table_insert(engine->discovery->site_queries, GUINT_TO_POINTER(url), (void *)query);
    sg_admit_urgently(engine, url, SG_URGENCY_SEARCH);
    sg_admit(engine, url, NULL, page->depth);
}

void sg_forms_direct(const SgEngine *engine, uint32_t url, SgErrand *errand) {
    const SgSiteQuery *query =
        g_hash_table_lookup(engine->discovery->site_queries, GUINT_TO_POINTER(url));
    if (query) {
        errand->address = query->address;
        errand->form = query->form;
    }
}

/* It may have been put aside, since a pager shows the third page before the second is read. */
static void turn_page(SgEngine *engine, uint32_t url, unsigned number) {
    SgUrlState *state = sg_engine_state(engine, url);
    if (state->results_page && state->stage == SG_STAGE_REFUSED) {
        sg_engine_record(engine, url)->reason = "";
        sg_engine_set_stage(engine, url, SG_STAGE_MET);
    }
    state->results_page = (uint8_t)number;
    sg_admit_urgently(engine, url, SG_URGENCY_NEXT_RESULTS);
}

static void put_aside(SgEngine *engine, uint32_t url) {
    SgUrlState *state = sg_engine_state(engine, url);
    state->results_page = UINT8_MAX;
    if (state->stage == SG_STAGE_MET) {
        sg_engine_record(engine, url)->reason =
            "it is a further page or view of a search's results";
        sg_engine_set_stage(engine, url, SG_STAGE_REFUSED);
    }
}

/* A result is a link in the page's content that is new, or shows the query. */
static bool is_result(const SgLink *link, const SgUrlState *target, SgClues clues) {
    return !(link->flags & SG_LINK_IN_TEMPLATE) &&
           (target->stage == SG_STAGE_MET || clues.anchor > 0);
}

static void follow_results(SgEngine *engine, uint32_t url, const SgReading *reading) {
    const SgSiteBuilder *builder = engine->recorder->builder;
    SgUrlState page = *sg_engine_state(engine, url);
    const char *own = sg_engine_record(engine, url)->url;
    bool wants_next = page.results_page < MIN(engine->options->discovery.result_pages, UINT8_MAX);
    for (uint32_t i = page.first_link; i < builder->links->len; i++) {
        const SgLink *link = &g_array_index(builder->links, SgLink, i);
        const SgUrlState *state = sg_engine_state(engine, link->target);
        const char *target = sg_engine_record(engine, link->target)->url;
        if (state->stage >= SG_STAGE_FETCHING || (state->results_page && state->urgency))
            continue;
        bool is_next =
            sg_is_next_results(own, page.results_page, target, builder->texts->pdata[link->anchor]);
        if (is_next && wants_next)
            turn_page(engine, link->target, page.results_page + 1U);
        else if (is_next || sg_is_other_view(own, target))
            put_aside(engine, link->target);
        else if (!state->results_page &&
                 is_result(link, state, reading->clues[i - page.first_link]))
            sg_admit_urgently(engine, link->target, SG_URGENCY_RESULT);
        wants_next &= !is_next;
    }
}

void sg_forms_note(SgEngine *engine, uint32_t url, const SgResponse *response) {
    SgUrlState page = *sg_engine_state(engine, url);
    uint32_t target = sg_engine_record(engine, url)->redirect;
    if (target != SG_NONE && page.results_page)
        sg_engine_state(engine, target)->results_page = page.results_page;
    const SgReading *reading = response->reading;
    if (reading && page.results_page)
        follow_results(engine, url, reading);
    SgRegion *region = sg_discover_region(engine, url);
    if (!reading || !reading->searches || region->is_searched || page.results_page)
        return;
    region->wants_post = reading->searches->len == 0;
    if (region->wants_post)
        return;
    region->is_searched = true;
    g_ptr_array_add(engine->discovery->searches, g_ptr_array_ref(reading->searches));
    for (unsigned i = 0; i < reading->searches->len; i++)
        submit(engine, reading->searches->pdata[i], &page, response->is_private);
}

void sg_forms_finish(const SgEngine *engine) {
    unsigned count = 0;
    const char *example = NULL;
    GHashTableIter regions;
    g_hash_table_iter_init(&regions, engine->discovery->territory.regions);
    for (void *name, *region; g_hash_table_iter_next(&regions, &name, &region);)
        if (((SgRegion *)region)->wants_post && (count++ == 0 || strcmp(name, example) < 0))
            example = name;
    if (count == 1)
        sg_engine_notice(engine, "the search form of %s uses POST; --post-forms sends it", example);
    else if (count > 1)
        sg_engine_notice(
            engine, "the search forms of %u sites such as %s use POST; --post-forms sends them",
            count, example);
}

/* They repeat the query whether or not they have found anything. */
void sg_forms_judge_results(SgEngine *engine, uint32_t url, SgReading *reading) {
    if (!sg_engine_state(engine, url)->results_page)
        return;
    g_free(reading->judgement.reason);
    reading->judgement = (SgJudgement){
        .promise = reading->judgement.promise,
        .page_class = SG_CLASS_HUB,
        .reason = g_strdup("it lists the results of the site's search"),
    };
}
