#include "crawl/engine/admission.h"

enum { LONGEST_URL = 8000 };

float sg_url_priority(SgCrawler *crawler, uint32_t url) {
    if (crawler->options->order != SG_ORDER_BEST)
        return 0;
    SgUrgency urgency = sg_crawler_state(crawler, url)->urgency;
    if (urgency)
        return SG_URGENT + (float)urgency;
    float priority = 0;
    SG_FOR_EXTENSIONS (extension, crawler, priority)
        priority += extension->type->priority(extension->self, url);
    return priority;
}

void sg_admit_to_queue(SgCrawler *crawler, uint32_t url) {
    SG_FOR_EXTENSIONS (extension, crawler, delays_url) {
        if (extension->type->delays_url(extension->self, url)) {
            sg_crawler_set_stage(crawler, url, SG_STAGE_DELAYED);
            return;
        }
    }
    const SgUrlRecord *record = sg_crawler_record(crawler, url);
    SgHost *host = sg_fetcher_host(crawler->fetcher, record->url, record->kind == SG_URL_EXTERNAL);
    sg_crawler_set_stage(crawler, url, SG_STAGE_QUEUED);
    SgUrlState *state = sg_crawler_state(crawler, url);
    state->was_queued = true;
    host->is_trusted |= state->is_trusted;
    if (state->urgency && !state->holds_host && !host->is_external) {
        state->holds_host = true;
        host->frontier.urgent++;
    }
    sg_fetcher_push(crawler->fetcher, host, url, sg_url_priority(crawler, url));
}

/* One that is queued already is queued again: its earlier place will be passed over. */
void sg_admit_urgently(SgCrawler *crawler, uint32_t url, SgUrgency urgency) {
    SgUrlState *state = sg_crawler_state(crawler, url);
    if (crawler->options->order != SG_ORDER_BEST || urgency <= state->urgency)
        return;
    state->urgency = (uint8_t)urgency;
    if (state->stage == SG_STAGE_QUEUED || state->stage == SG_STAGE_DELAYED)
        sg_admit_to_queue(crawler, url);
}

/* A focused crawl learns for itself which suspects to leave for last. */
static bool puts_off_suspects(const SgCrawler *crawler) {
    return crawler->options->order != SG_ORDER_BEST;
}

static void put_off(SgCrawler *crawler, uint32_t url) {
    sg_crawler_state(crawler, url)->was_put_off = true;
    sg_crawler_set_stage(crawler, url, SG_STAGE_PUT_OFF);
    g_queue_push_tail(&crawler->put_off, GUINT_TO_POINTER(url));
}

static bool waits_for_samples(SgCrawler *crawler, uint32_t url) {
    bool waits = crawler->classifier && sg_classifier_holds(crawler->classifier, url);
    if (waits)
        sg_crawler_set_stage(crawler, url, SG_STAGE_UNSAMPLED);
    return waits;
}

bool sg_admit_to_transfer(SgCrawler *crawler, uint32_t url, SgFetchRequest *request) {
    const SgUrlState *state = sg_crawler_state(crawler, url);
    if (state->stage == SG_STAGE_QUEUED && !crawler->checks_external &&
        waits_for_samples(crawler, url))
        return false;
    if (state->stage == SG_STAGE_QUEUED && !state->was_put_off && !crawler->checks_external &&
        puts_off_suspects(crawler) &&
        sg_traps_is_near(crawler->traps, sg_crawler_record(crawler, url)->url))
        put_off(crawler, url);
    SG_FOR_EXTENSIONS (extension, crawler, before_request) {
        if (state->stage == SG_STAGE_QUEUED &&
            !extension->type->before_request(extension->self, url, request))
            sg_crawler_set_stage(crawler, url, SG_STAGE_OVER_BUDGET);
    }
    return state->stage == SG_STAGE_QUEUED;
}

static void refuse(SgCrawler *crawler, uint32_t url, const char *reason) {
    sg_crawler_record(crawler, url)->reason = reason;
    sg_crawler_set_stage(crawler, url, SG_STAGE_REFUSED);
}

static void refuse_action(SgCrawler *crawler, uint32_t url) {
    sg_crawler_record(crawler, url)->kind = SG_URL_TOOL;
    refuse(crawler, url, SG_ACTION_REASON);
}

static bool is_cleared_by_sitemap(const SgCrawler *crawler, const SgUrlRecord *record) {
    return (record->flags & SG_URL_IN_SITEMAP) &&
           sg_sitemap_clears_action(sg_scope_actions(crawler->scope), record->url);
}

static bool is_refused(SgCrawler *crawler, uint32_t url) {
    SgUrlRecord *record = sg_crawler_record(crawler, url);
    if (strlen(record->url) > LONGEST_URL) {
        record->flags |= SG_URL_UNREACHED;
        refuse(crawler, url, "the URL is longer than the limit of 8,000 bytes");
        return true;
    }
    if (sg_crawler_state(crawler, url)->is_start)
        return false;
    const char *exclusion = sg_scope_exclusion(crawler->scope, record->url);
    if (exclusion)
        refuse(crawler, url, exclusion);
    else if (sg_scope_is_action(crawler->scope, record->url) &&
             !is_cleared_by_sitemap(crawler, record))
        refuse_action(crawler, url);
    return sg_crawler_state(crawler, url)->stage == SG_STAGE_REFUSED;
}

static bool is_taken(SgCrawler *crawler, uint32_t url, const char *source) {
    SG_FOR_EXTENSIONS (extension, crawler, takes_url) {
        if (extension->type->takes_url(extension->self, url, source)) {
            sg_crawler_set_stage(crawler, url, SG_STAGE_FOREIGN);
            return true;
        }
    }
    return false;
}

/* `url` has not been queued here. */
static void consider(SgCrawler *crawler, uint32_t url, const char *source) {
    const SgUrlState *state = sg_crawler_state(crawler, url);
    if (state->stage == SG_STAGE_MET && is_refused(crawler, url))
        return;
    if (state->depth > crawler->options->max_depth) {
        sg_crawler_set_stage(crawler, url, SG_STAGE_TOO_DEEP);
        return;
    }
    if (waits_for_samples(crawler, url) || is_taken(crawler, url, source))
        return;
    SgTrapVerdict verdict =
        state->is_start || state->was_queued || !source
            ? SG_TRAP_GO
            : sg_traps_judge(crawler->traps, url, sg_crawler_record(crawler, url)->url, source);
    if (verdict == SG_TRAP_GO || (verdict == SG_TRAP_PUT_OFF && !puts_off_suspects(crawler)))
        sg_admit_to_queue(crawler, url);
    else if (verdict == SG_TRAP_PUT_OFF)
        put_off(crawler, url);
    else
        sg_crawler_set_stage(crawler, url, SG_STAGE_HELD);
}

/* A URL that is done and turns out to be nearer goes on `nearer`, to pass that on. */
static void offer(SgCrawler *crawler, uint32_t url, const char *source, uint32_t depth,
                  GQueue *nearer) {
    SgUrlState *state = sg_crawler_state(crawler, url);
    bool is_nearer = crawler->options->max_depth != SG_UNLIMITED && depth < state->depth;
    if (is_nearer)
        state->depth = depth;
    if (is_nearer && state->stage == SG_STAGE_DONE)
        g_queue_push_tail(nearer, GUINT_TO_POINTER(url));
    bool is_elsewhere = state->stage == SG_STAGE_FOREIGN || state->stage == SG_STAGE_DELAYED;
    bool is_open = state->stage <= SG_STAGE_HELD || (is_nearer && is_elsewhere);
    if (is_open && sg_crawler_record(crawler, url)->kind != SG_URL_EXTERNAL)
        consider(crawler, url, source);
}

static void offer_redirect(SgCrawler *crawler, uint32_t source, GQueue *nearer) {
    uint32_t url = sg_crawler_record(crawler, source)->redirect;
    SgUrlState from = *sg_crawler_state(crawler, source);
    SgUrlState *state = sg_crawler_state(crawler, url);
    if (state->stage == SG_STAGE_MET && from.hops == SG_MOST_REDIRECTS) {
        sg_crawler_record(crawler, url)->reason = "it lies more than 20 redirects away";
        return;
    }
    if (state->stage == SG_STAGE_MET) {
        state->hops = from.hops + 1;
        state->is_start = from.is_start;
    }
    if (crawler->classifier && url != source)
        sg_classifier_add_name(crawler->classifier, url, source);
    offer(crawler, url, sg_crawler_record(crawler, source)->url, from.depth, nearer);
}

/* Returns whether the link is one that must not be followed. */
static bool guard_action(SgCrawler *crawler, const SgLink *link) {
    SgActions *actions = sg_scope_actions(crawler->scope);
    SgUrlState *state = sg_crawler_state(crawler, link->target);
    if (!actions || state->stage >= SG_STAGE_FETCHING || state->stage == SG_STAGE_REFUSED ||
        state->is_start)
        return false;
    const SgUrlRecord *record = sg_crawler_record(crawler, link->target);
    bool is_new = !state->has_link;
    state->has_link = true;
    bool acts = sg_is_action_link(actions, crawler->recorder->builder, link, is_new) &&
                !is_cleared_by_sitemap(crawler, record);
    if (!crawler->options->follow_actions) {
        if (acts)
            refuse_action(crawler, link->target);
        return acts;
    }
    /* The user wants all of them requested, and not only samples. */
    if (crawler->classifier && (acts || (is_new && sg_is_action_url(actions, record->url))))
        sg_classifier_add_action(crawler->classifier, link->target);
    return false;
}

static void offer_link(SgCrawler *crawler, const SgLink *link, GQueue *nearer) {
    const SgUrlRecord *source = sg_crawler_record(crawler, link->source);
    uint32_t depth = sg_crawler_state(crawler, link->source)->depth;
    if (sg_crawler_record(crawler, link->target)->kind != SG_URL_EXTERNAL) {
        if (guard_action(crawler, link))
            return;
        SgUrlState *state = sg_crawler_state(crawler, link->target);
        if (crawler->classifier && state->stage != SG_STAGE_REFUSED && source->kind == SG_URL_PAGE)
            sg_classifier_add_link(crawler->classifier, link);
    }
    offer(crawler, link->target, source->url, depth + (depth != SG_UNLIMITED), nearer);
}

static void offer_links(SgCrawler *crawler, uint32_t source, GQueue *nearer) {
    const GArray *links = crawler->recorder->builder->links;
    if (crawler->classifier && sg_classifier_is_pending(crawler->classifier, source))
        return;
    for (uint32_t i = sg_crawler_state(crawler, source)->first_link;
         i < links->len && g_array_index(links, SgLink, i).source == source; i++)
        offer_link(crawler, &g_array_index(links, SgLink, i), nearer);
}

/* Passes the new depths of the URLs in `nearer` on. */
static void offer_successors(SgCrawler *crawler, GQueue *nearer) {
    while (nearer->length > 0) {
        uint32_t url = GPOINTER_TO_UINT(g_queue_pop_head(nearer));
        const SgUrlRecord *record = sg_crawler_record(crawler, url);
        if (record->kind == SG_URL_PAGE)
            offer_links(crawler, url, nearer);
        else if (record->redirect != SG_NONE && record->kind != SG_URL_COPY)
            offer_redirect(crawler, url, nearer);
    }
}

void sg_admit_successors(SgCrawler *crawler, uint32_t url) {
    GQueue nearer = G_QUEUE_INIT;
    g_queue_push_tail(&nearer, GUINT_TO_POINTER(url));
    offer_successors(crawler, &nearer);
}

void sg_admit_link(SgCrawler *crawler, uint32_t link) {
    GQueue nearer = G_QUEUE_INIT;
    offer_link(crawler, &g_array_index(crawler->recorder->builder->links, SgLink, link), &nearer);
    offer_successors(crawler, &nearer);
}

void sg_admit_named(SgCrawler *crawler, uint32_t url, uint16_t flag, uint32_t depth) {
    SgUrlRecord *record = sg_crawler_record(crawler, url);
    record->flags |= flag;
    if (sg_crawler_state(crawler, url)->stage == SG_STAGE_REFUSED && record->kind == SG_URL_TOOL &&
        is_cleared_by_sitemap(crawler, record)) {
        record->kind = SG_URL_SKIPPED;
        record->reason = "";
        sg_crawler_set_stage(crawler, url, SG_STAGE_MET);
    }
    if (crawler->classifier)
        sg_classifier_add_name(crawler->classifier, url, SG_NONE);
    sg_admit(crawler, url, NULL, depth);
}

void sg_admit(SgCrawler *crawler, uint32_t url, const char *source, uint32_t depth) {
    GQueue nearer = G_QUEUE_INIT;
    offer(crawler, url, source, depth, &nearer);
    offer_successors(crawler, &nearer);
}

bool sg_may_admit_put_off(const SgCrawler *crawler) {
    /* Pages under way may yet bring real ones, which a limit must not lose to suspects. */
    return crawler->at_stage[SG_STAGE_QUEUED] == 0 && !crawler->checks_external &&
           (crawler->at_stage[SG_STAGE_FETCHING] == 0 ||
            crawler->options->max_pages == SG_UNLIMITED);
}

/* In order of arrival: diving in would spend an allowance on one branch. */
bool sg_admit_put_off(SgCrawler *crawler) {
    unsigned count = 0;
    for (uint32_t url; count < crawler->options->concurrency; count++) {
        if (crawler->put_off.length > 0)
            url = GPOINTER_TO_UINT(g_queue_pop_head(&crawler->put_off));
        else if (!sg_traps_release(crawler->traps, &url))
            break;
        SgStage stage = sg_crawler_state(crawler, url)->stage;
        if (stage == SG_STAGE_PUT_OFF || stage == SG_STAGE_HELD)
            sg_admit_to_queue(crawler, url);
    }
    return count > 0;
}
