#include "crawl/engine/engine.h"

enum { LONGEST_URL = 8000 };

void sg_admit_to_queue(SgEngine *engine, uint32_t url) {
    if (engine->discovery && sg_discover_detain(engine, url))
        return;
    const SgUrlRecord *record = sg_engine_record(engine, url);
    SgHost *host = sg_fetcher_host(engine->fetcher, record->url, record->kind == SG_URL_EXTERNAL);
    sg_engine_set_stage(engine, url, SG_STAGE_QUEUED);
    SgUrlState *state = sg_engine_state(engine, url);
    state->was_queued = true;
    host->is_trusted |= state->is_trusted;
    if (state->urgency && !state->holds_host && !host->is_external) {
        state->holds_host = true;
        host->frontier.urgent++;
    }
    sg_fetcher_push(engine->fetcher, host, url, sg_focus_priority(engine, url));
}

/* One that is queued already is queued again: its earlier place will be passed over. */
void sg_admit_urgently(SgEngine *engine, uint32_t url, SgUrgency urgency) {
    SgUrlState *state = sg_engine_state(engine, url);
    if (engine->options->order != SG_ORDER_BEST || urgency <= state->urgency)
        return;
    state->urgency = (uint8_t)urgency;
    if (state->stage == SG_STAGE_QUEUED)
        sg_admit_to_queue(engine, url);
    else if (engine->discovery)
        sg_discover_propose(engine, url);
}

/* A focused crawl learns for itself which suspects to leave for last. */
static bool puts_off_suspects(const SgEngine *engine) {
    return engine->options->order != SG_ORDER_BEST;
}

static void put_off(SgEngine *engine, uint32_t url) {
    sg_engine_state(engine, url)->was_put_off = true;
    sg_engine_set_stage(engine, url, SG_STAGE_PUT_OFF);
    g_queue_push_tail(&engine->put_off, GUINT_TO_POINTER(url));
}

static bool waits_for_samples(SgEngine *engine, uint32_t url) {
    bool waits = engine->classifier && sg_classifier_holds(engine->classifier, url);
    if (waits)
        sg_engine_set_stage(engine, url, SG_STAGE_UNSAMPLED);
    return waits;
}

bool sg_admit_to_transfer(SgEngine *engine, uint32_t url) {
    const SgUrlState *state = sg_engine_state(engine, url);
    if (state->stage == SG_STAGE_QUEUED && !engine->checks_external &&
        waits_for_samples(engine, url))
        return false;
    if (state->stage == SG_STAGE_QUEUED && !state->was_put_off && !engine->checks_external &&
        puts_off_suspects(engine) &&
        sg_traps_is_near(engine->traps, sg_engine_record(engine, url)->url))
        put_off(engine, url);
    if (state->stage == SG_STAGE_QUEUED && engine->discovery && !sg_discover_may_fetch(engine, url))
        sg_engine_set_stage(engine, url, SG_STAGE_OVER_BUDGET);
    return state->stage == SG_STAGE_QUEUED;
}

static void refuse(SgEngine *engine, uint32_t url, const char *reason) {
    sg_engine_record(engine, url)->reason = reason;
    sg_engine_set_stage(engine, url, SG_STAGE_REFUSED);
}

static void refuse_action(SgEngine *engine, uint32_t url) {
    sg_engine_record(engine, url)->kind = SG_URL_TOOL;
    refuse(engine, url, SG_ACTION_REASON);
}

static bool is_cleared_by_sitemap(const SgEngine *engine, const SgUrlRecord *record) {
    return (record->flags & SG_URL_IN_SITEMAP) &&
           sg_sitemap_clears_action(sg_scope_actions(engine->scope), record->url);
}

static bool is_refused(SgEngine *engine, uint32_t url) {
    SgUrlRecord *record = sg_engine_record(engine, url);
    if (strlen(record->url) > LONGEST_URL) {
        record->flags |= SG_URL_UNREACHED;
        refuse(engine, url, "the URL is longer than the limit of 8,000 bytes");
        return true;
    }
    if (sg_engine_state(engine, url)->is_start)
        return false;
    const char *exclusion = sg_scope_exclusion(engine->scope, record->url);
    if (exclusion)
        refuse(engine, url, exclusion);
    else if (sg_scope_is_action(engine->scope, record->url) &&
             !is_cleared_by_sitemap(engine, record))
        refuse_action(engine, url);
    return sg_engine_state(engine, url)->stage == SG_STAGE_REFUSED;
}

/* `url` has not been queued here. */
static void consider(SgEngine *engine, uint32_t url, const char *source) {
    const SgUrlState *state = sg_engine_state(engine, url);
    if (state->stage == SG_STAGE_MET && is_refused(engine, url))
        return;
    if (state->depth > engine->options->max_depth) {
        sg_engine_set_stage(engine, url, SG_STAGE_TOO_DEEP);
        return;
    }
    if (waits_for_samples(engine, url) || sg_share_hand_over(engine, url, source))
        return;
    SgTrapVerdict verdict =
        state->is_start || state->was_queued || !source
            ? SG_TRAP_GO
            : sg_traps_judge(engine->traps, url, sg_engine_record(engine, url)->url, source);
    if (verdict == SG_TRAP_GO || (verdict == SG_TRAP_PUT_OFF && !puts_off_suspects(engine)))
        sg_admit_to_queue(engine, url);
    else if (verdict == SG_TRAP_PUT_OFF)
        put_off(engine, url);
    else
        sg_engine_set_stage(engine, url, SG_STAGE_HELD);
}

/* A URL that is done and turns out to be nearer goes on `nearer`, to pass that on. */
static void offer(SgEngine *engine, uint32_t url, const char *source, uint32_t depth,
                  GQueue *nearer) {
    SgUrlState *state = sg_engine_state(engine, url);
    bool is_nearer = engine->options->max_depth != SG_UNLIMITED && depth < state->depth;
    if (is_nearer)
        state->depth = depth;
    if (is_nearer && state->stage == SG_STAGE_DONE)
        g_queue_push_tail(nearer, GUINT_TO_POINTER(url));
    bool is_open = state->stage <= SG_STAGE_HELD || (is_nearer && state->stage == SG_STAGE_FOREIGN);
    if (is_open && sg_engine_record(engine, url)->kind != SG_URL_EXTERNAL)
        consider(engine, url, source);
}

static void offer_redirect(SgEngine *engine, uint32_t source, GQueue *nearer) {
    uint32_t url = sg_engine_record(engine, source)->redirect;
    SgUrlState from = *sg_engine_state(engine, source);
    SgUrlState *state = sg_engine_state(engine, url);
    if (state->stage == SG_STAGE_MET && from.hops == SG_MOST_REDIRECTS) {
        sg_engine_record(engine, url)->reason = "it lies more than 20 redirects away";
        return;
    }
    if (state->stage == SG_STAGE_MET) {
        state->hops = from.hops + 1;
        state->is_start = from.is_start;
    }
    if (engine->classifier && url != source)
        sg_classifier_add_name(engine->classifier, url, source);
    offer(engine, url, sg_engine_record(engine, source)->url, from.depth, nearer);
}

/* Returns whether the link is one that must not be followed. */
static bool guard_action(SgEngine *engine, const SgLink *link) {
    SgActions *actions = sg_scope_actions(engine->scope);
    SgUrlState *state = sg_engine_state(engine, link->target);
    if (!actions || state->stage >= SG_STAGE_FETCHING || state->stage == SG_STAGE_REFUSED ||
        state->is_start)
        return false;
    const SgUrlRecord *record = sg_engine_record(engine, link->target);
    bool is_new = !state->has_link;
    state->has_link = true;
    bool acts = sg_is_action_link(actions, engine->recorder->builder, link, is_new) &&
                !is_cleared_by_sitemap(engine, record);
    if (!engine->options->follow_actions) {
        if (acts)
            refuse_action(engine, link->target);
        return acts;
    }
    /* The user wants all of them requested, and not only samples. */
    if (engine->classifier && (acts || (is_new && sg_is_action_url(actions, record->url))))
        sg_classifier_add_action(engine->classifier, link->target);
    return false;
}

static void offer_link(SgEngine *engine, const SgLink *link, GQueue *nearer) {
    const SgUrlRecord *source = sg_engine_record(engine, link->source);
    uint32_t depth = sg_engine_state(engine, link->source)->depth;
    if (sg_engine_record(engine, link->target)->kind != SG_URL_EXTERNAL) {
        if (guard_action(engine, link))
            return;
        SgUrlState *state = sg_engine_state(engine, link->target);
        if (engine->classifier && state->stage != SG_STAGE_REFUSED && source->kind == SG_URL_PAGE)
            sg_classifier_add_link(engine->classifier, link);
    }
    offer(engine, link->target, source->url, depth + (depth != SG_UNLIMITED), nearer);
}

static void offer_links(SgEngine *engine, uint32_t source, GQueue *nearer) {
    const GArray *links = engine->recorder->builder->links;
    if (engine->classifier && sg_classifier_is_pending(engine->classifier, source))
        return;
    for (uint32_t i = sg_engine_state(engine, source)->first_link;
         i < links->len && g_array_index(links, SgLink, i).source == source; i++)
        offer_link(engine, &g_array_index(links, SgLink, i), nearer);
}

/* Passes the new depths of the URLs in `nearer` on. */
static void offer_successors(SgEngine *engine, GQueue *nearer) {
    while (nearer->length > 0) {
        uint32_t url = GPOINTER_TO_UINT(g_queue_pop_head(nearer));
        const SgUrlRecord *record = sg_engine_record(engine, url);
        if (record->kind == SG_URL_PAGE)
            offer_links(engine, url, nearer);
        else if (record->redirect != SG_NONE && record->kind != SG_URL_COPY)
            offer_redirect(engine, url, nearer);
    }
}

void sg_admit_successors(SgEngine *engine, uint32_t url) {
    GQueue nearer = G_QUEUE_INIT;
    g_queue_push_tail(&nearer, GUINT_TO_POINTER(url));
    offer_successors(engine, &nearer);
}

void sg_admit_link(SgEngine *engine, uint32_t link) {
    GQueue nearer = G_QUEUE_INIT;
    offer_link(engine, &g_array_index(engine->recorder->builder->links, SgLink, link), &nearer);
    offer_successors(engine, &nearer);
}

void sg_admit_named(SgEngine *engine, uint32_t url, uint8_t flag, uint32_t depth) {
    SgUrlRecord *record = sg_engine_record(engine, url);
    record->flags |= flag;
    if (sg_engine_state(engine, url)->stage == SG_STAGE_REFUSED && record->kind == SG_URL_TOOL &&
        is_cleared_by_sitemap(engine, record)) {
        record->kind = SG_URL_SKIPPED;
        record->reason = "";
        sg_engine_set_stage(engine, url, SG_STAGE_MET);
    }
    if (engine->classifier)
        sg_classifier_add_name(engine->classifier, url, SG_NONE);
    sg_admit(engine, url, NULL, depth);
}

void sg_admit(SgEngine *engine, uint32_t url, const char *source, uint32_t depth) {
    GQueue nearer = G_QUEUE_INIT;
    offer(engine, url, source, depth, &nearer);
    offer_successors(engine, &nearer);
}

/* In order of arrival: diving in would spend an allowance on one branch. */
bool sg_admit_put_off(SgEngine *engine) {
    unsigned count = 0;
    for (uint32_t url; count < engine->options->concurrency; count++) {
        if (engine->put_off.length > 0)
            url = GPOINTER_TO_UINT(g_queue_pop_head(&engine->put_off));
        else if (!sg_traps_release(engine->traps, &url))
            break;
        SgStage stage = sg_engine_state(engine, url)->stage;
        if (stage == SG_STAGE_PUT_OFF || stage == SG_STAGE_HELD)
            sg_admit_to_queue(engine, url);
    }
    return count > 0 || sg_share_cross_over(engine);
}
