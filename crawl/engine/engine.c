#include "crawl/engine/engine.h"

#include "page/url/url.h"

enum { PROGRESS_INTERVAL = G_USEC_PER_SEC / 10 };

SgUrlState *sg_engine_state(SgEngine *engine, uint32_t url) {
    while (G_UNLIKELY(url >= engine->states->len)) {
        g_array_append_vals(engine->states, &(SgUrlState){.depth = SG_UNLIMITED}, 1);
        engine->at_stage[SG_STAGE_MET]++;
    }
    return &g_array_index(engine->states, SgUrlState, url);
}

void sg_engine_set_stage(SgEngine *engine, uint32_t url, SgStage stage) {
    SgUrlState *state = sg_engine_state(engine, url);
    engine->at_stage[state->stage]--;
    engine->at_stage[stage]++;
    state->stage = (uint8_t)stage;
    if (state->holds_host && stage != SG_STAGE_QUEUED && stage != SG_STAGE_FETCHING) {
        state->holds_host = false;
        sg_fetcher_end_urgent(
            engine->fetcher,
            sg_fetcher_host(engine->fetcher, sg_engine_record(engine, url)->url, false));
    }
}

void sg_engine_notice(const SgEngine *engine, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (engine->observer->notice)
        engine->observer->notice(engine->observer->data, message);
}

uint32_t sg_engine_pages(const SgEngine *engine) {
    return engine->html_answers - engine->left_out;
}

void sg_engine_report_wait(const SgEngine *engine, const char *what) {
    if (!engine->observer->progress)
        return;
    int64_t now = g_get_monotonic_time();
    SgCrawlProgress progress = {
        .pages = sg_engine_pages(engine),
        .queued = engine->at_stage[SG_STAGE_QUEUED] + engine->at_stage[SG_STAGE_PUT_OFF] +
                  engine->at_stage[SG_STAGE_FETCHING],
        .errors = engine->errors,
        .rate = (engine->html_answers - engine->replayed_pages) * 1e6 /
                (double)MAX(now - engine->began, 1),
        .url = what,
    };
    engine->observer->progress(engine->observer->data, &progress);
}

void sg_engine_report_progress(SgEngine *engine) {
    int64_t now = g_get_monotonic_time();
    if (!engine->current_url || now < engine->last_progress + PROGRESS_INTERVAL)
        return;
    engine->last_progress = now;
    sg_engine_report_wait(engine, sg_public_url(engine->current_url));
}

static SgUrlRecord public_record(const SgEngine *engine, uint32_t url) {
    SgUrlRecord record = *sg_engine_record(engine, url);
    record.url = sg_public_url(record.url);
    return record;
}

void sg_engine_log(const SgEngine *engine, uint32_t url, int64_t milliseconds) {
    if (!engine->observer->url)
        return;
    SgUrlRecord record = public_record(engine, url);
    engine->observer->url(engine->observer->data, &record, milliseconds);
}

const char *sg_engine_loss(const SgEngine *engine) {
    if (engine->sharing.job == SG_JOB_FAILED)
        return sg_exchange_trouble(engine->sharing.exchange);
    const char *refusal = NULL;
    for (unsigned i = 0; i < engine->vital_hosts->len; i++)
        if (!(refusal = ((SgHost *)engine->vital_hosts->pdata[i])->refusal))
            return NULL;
    return refusal;
}

SgCrawlEnd sg_engine_end(const SgEngine *engine) {
    if (engine->observer->stop && *engine->observer->stop)
        return SG_CRAWL_INTERRUPTED;
    return sg_engine_loss(engine) ? SG_CRAWL_LOST_SITE : SG_CRAWL_FINISHED;
}

/* A start URL that redirects to its twin shows where the site really lives. */
static void note_start_redirect(SgEngine *engine, const SgResponse *response) {
    g_autofree char *location = sg_response_location(response);
    g_autofree char *target =
        location ? sg_scope_identify(engine->scope, location, response->url) : NULL;
    if (target)
        sg_scope_note_start_redirect(engine->scope, response->url, target);
    if (!target || !sg_scope_move_site(engine->scope, response->url, target))
        return;
    sg_engine_notice(engine, "%s redirects to %s, so that site is crawled", response->url, target);
    sg_share_move(engine, response->url, target);
}

static void note_folder(SgEngine *engine, const char *address) {
    const char *folder = engine->has_left_folder || engine->discovery
                             ? NULL
                             : sg_scope_folder_left(engine->scope, address);
    if (!folder)
        return;
    engine->has_left_folder = true;
    sg_engine_notice(
        engine, "the crawl has left %s, where it started, for %s; --stay-in-folder keeps it there",
        folder, sg_url_split(address).path);
}

static void note_page(SgEngine *engine, uint32_t url, const SgResponse *response) {
    const char *address = sg_engine_record(engine, url)->url;
    SgHost *host = sg_fetcher_host(engine->fetcher, address, false);
    bool is_start = sg_engine_state(engine, url)->is_start;
    if (!host->working_url) {
        host->working_url = g_strdup(address);
        if (is_start || engine->sharing.exchange || engine->discovery)
            g_ptr_array_add(engine->vital_hosts, host);
    }
    if (is_start && !host->has_start_page)
        g_ptr_array_add(engine->start_pages, (char *)address);
    host->has_start_page |= is_start;
    if (!is_start)
        note_folder(engine, address);
    engine->html_answers++;
    sg_traps_learn(engine->traps, url, response->page);
}

void sg_engine_announce(const SgEngine *engine, uint32_t url, const SgResponse *response) {
    if (response->is_replayed)
        return;
    SgUrlRecord shown = public_record(engine, url);
    if (shown.kind == SG_URL_PAGE && engine->observer->page)
        engine->observer->page(engine->observer->data, &shown, response);
    sg_engine_log(engine, url,
                  response->outcome == SG_BLOCKED ? -1 : (int64_t)response->milliseconds);
}

/* It may take over the response. */
static bool record(SgEngine *engine, SgResponse **taken, GError **error) {
    SgResponse *response = *taken;
    SgSiteBuilder *builder = engine->recorder->builder;
    uint32_t url = sg_recorder_known_url(engine->recorder, response->url);
    if (sg_engine_state(engine, url)->stage == SG_STAGE_DONE)
        return true;
    if (sg_engine_state(engine, url)->is_start)
        note_start_redirect(engine, response);
    sg_engine_state(engine, url)->first_link = builder->links->len;
    if (!sg_recorder_add(engine->recorder, url, response, error))
        return false;

    sg_engine_set_stage(engine, url, SG_STAGE_DONE);
    sg_engine_record(engine, url)->flags |= response->is_unchanged ? SG_URL_UNCHANGED : 0;
    engine->errors += sg_engine_record(engine, url)->kind == SG_URL_BROKEN;
    if (response->page) {
        note_page(engine, url, response);
        engine->replayed_pages += response->is_replayed;
    }
    if (engine->query && !sg_focus_note(engine, url, response, error))
        return false;
    if (engine->discovery)
        sg_discover_note(engine, url, response);
    sg_outage_note(engine, url, response);
    if (engine->classifier && !engine->checks_external)
        sg_classifier_add_response(engine->classifier, url, sg_engine_state(engine, url)->is_start);
    if (response->is_replayed)
        engine->current_url = sg_engine_record(engine, url)->url;
    if (!sg_classify_withhold(engine, url, taken))
        sg_engine_announce(engine, url, response);
    sg_admit_successors(engine, url);
    if (engine->discovery)
        sg_discover_look_abroad(engine, url, response->reading);
    sg_classify_take_steps(engine);
    return true;
}

/* Records what is ready, and waits for more until at most `left` remain in the intake. */
static bool record_all(SgEngine *engine, unsigned left, GError **error) {
    for (;;) {
        bool wait = sg_intake_length(engine->intake) > left;
        g_autoptr(SgResponse) response = sg_intake_take(engine->intake, wait);
        if (!response)
            return true;
        if (!record(engine, &response, error))
            return false;
    }
}

bool sg_engine_replay_journal(SgEngine *engine, GError **error) {
    bool has_page = false;
    for (SgResponse *response;
         sg_engine_is_running(engine) && (response = sg_journal_read(engine->journal));) {
        /* What was turned away is asked again. Redirects before the first page locate the site. */
        has_page |= response->source != NULL;
        response->is_replayed = true;
        if (has_page && sg_scope_turns_away(engine->scope, response))
            sg_response_free(response);
        else
            sg_intake_put(engine->intake, response);
        if (!record_all(engine, sg_intake_allowance(engine->intake), error))
            return false;
        sg_share_sync(engine);
        sg_engine_report_progress(engine);
    }
    return record_all(engine, 0, error);
}

static void collect_responses(SgEngine *engine) {
    for (SgRequest *request; (request = sg_fetcher_take(engine->fetcher)); sg_request_free(request))
        if (request->purpose != SG_FOR_SITEMAP && request->purpose != SG_FOR_CHECK)
            sg_intake_put(engine->intake, g_steal_pointer(&request->response));
}

static bool is_within_page_limit(const SgEngine *engine) {
    return engine->checks_external ||
           sg_engine_pages(engine) + engine->at_stage[SG_STAGE_FETCHING] < engine->max_pages;
}

static bool has_room(const SgEngine *engine) {
    /* One at a time, the next URL is chosen only once the last page's links are known. */
    bool is_busy = engine->options->concurrency == 1 ? sg_intake_length(engine->intake) > 0
                                                     : sg_intake_is_full(engine->intake);
    /* What is fetched ahead of that is chosen without what those pages have to teach. */
    is_busy |= engine->options->order == SG_ORDER_BEST &&
               engine->at_stage[SG_STAGE_FETCHING] >= engine->options->concurrency;
    return !is_busy && !engine->suspects_outage && is_within_page_limit(engine);
}

static void dispatch(SgEngine *engine) {
    if (engine->query)
        sg_focus_review(engine);
    uint32_t url;
    for (SgHost *host; has_room(engine) && (host = sg_fetcher_pop(engine->fetcher, &url));) {
        if (!sg_admit_to_transfer(engine, url))
            continue;
        const SgUrlState *state = sg_engine_state(engine, url);
        SgPurpose purpose = host->is_external ? SG_FOR_EXTERNAL
                            : state->is_start ? SG_FOR_START
                                              : SG_FOR_PAGE;
        sg_engine_set_stage(engine, url, SG_STAGE_FETCHING);
        engine->current_url = sg_engine_record(engine, url)->url;
        SgErrand errand = {engine->current_url, purpose, .is_trusted = state->is_trusted};
        if (engine->discovery)
            sg_forms_direct(engine, url, &errand);
        sg_fetcher_request(engine->fetcher, host, &errand);
        collect_responses(engine);
    }
}

static bool has_work(SgEngine *engine) {
    if (engine->discovery && is_within_page_limit(engine))
        sg_discover_cross(engine);
    bool is_fetching = engine->at_stage[SG_STAGE_FETCHING] > 0;
    /* Pages under way may yet bring real ones, which a limit must not lose to suspects. */
    bool may_turn_to_suspects = !is_fetching || engine->options->max_pages == SG_UNLIMITED;
    while (engine->at_stage[SG_STAGE_QUEUED] == 0 && may_turn_to_suspects &&
           !engine->checks_external && sg_admit_put_off(engine))
        continue;
    return is_fetching || (engine->at_stage[SG_STAGE_QUEUED] > 0 && is_within_page_limit(engine));
}

static bool fetch_queued(SgEngine *engine, GError **error) {
    while (sg_engine_is_running(engine) && has_work(engine)) {
        if (engine->suspects_outage && engine->at_stage[SG_STAGE_FETCHING] == 0) {
            sg_outage_check(engine, false);
            continue;
        }
        int64_t sleep = sg_share_sync(engine);
        dispatch(engine);
        sg_engine_report_progress(engine);
        sg_fetcher_work(engine->fetcher, sg_intake_is_ready(engine->intake) ? 0 : sleep,
                        has_room(engine));
        if (sg_engine_end(engine) != SG_CRAWL_LOST_SITE)
            collect_responses(engine);
        if (!record_all(engine, UINT_MAX, error))
            return false;
    }
    return record_all(engine, 0, error);
}

bool sg_engine_drain(SgEngine *engine, GError **error) {
    for (;;) {
        if (!fetch_queued(engine, error))
            return false;
        if (!engine->checks_external && sg_classify_advance(engine))
            continue;
        sg_outage_check(engine, true);
        /* Other workers may have sent URLs during those two. */
        if (!sg_engine_is_running(engine) || !has_work(engine))
            return true;
    }
}
