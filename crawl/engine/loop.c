#include "crawl/engine/crawler.h"

#include "page/url/url.h"

enum { PROGRESS_INTERVAL = G_USEC_PER_SEC / 10 };

SgUrlState *sg_crawler_state(SgCrawler *crawler, uint32_t url) {
    while (G_UNLIKELY(url >= crawler->states->len)) {
        g_array_append_vals(crawler->states, &(SgUrlState){.depth = SG_UNLIMITED}, 1);
        crawler->at_stage[SG_STAGE_MET]++;
    }
    return &g_array_index(crawler->states, SgUrlState, url);
}

void sg_crawler_set_stage(SgCrawler *crawler, uint32_t url, SgStage stage) {
    SgUrlState *state = sg_crawler_state(crawler, url);
    crawler->at_stage[state->stage]--;
    crawler->at_stage[stage]++;
    state->stage = (uint8_t)stage;
    if (state->holds_host && stage != SG_STAGE_QUEUED && stage != SG_STAGE_FETCHING) {
        state->holds_host = false;
        sg_fetcher_end_urgent(
            crawler->fetcher,
            sg_fetcher_host(crawler->fetcher, sg_crawler_record(crawler, url)->url, false));
    }
}

void sg_crawler_notice(const SgCrawler *crawler, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (crawler->observer->notice)
        crawler->observer->notice(crawler->observer->data, message);
}

uint32_t sg_crawler_pages(const SgCrawler *crawler) {
    return crawler->html_answers - crawler->left_out;
}

void sg_crawler_report_wait(const SgCrawler *crawler, const char *what) {
    if (!crawler->observer->progress)
        return;
    int64_t now = g_get_monotonic_time();
    SgCrawlProgress progress = {
        .pages = sg_crawler_pages(crawler),
        .queued = crawler->at_stage[SG_STAGE_QUEUED] + crawler->at_stage[SG_STAGE_PUT_OFF] +
                  crawler->at_stage[SG_STAGE_FETCHING],
        .errors = crawler->errors,
        .rate = (crawler->html_answers - crawler->replayed_pages) * 1e6 /
                (double)MAX(now - crawler->began, 1),
        .url = what,
    };
    crawler->observer->progress(crawler->observer->data, &progress);
}

void sg_crawler_report_progress(SgCrawler *crawler) {
    int64_t now = g_get_monotonic_time();
    if (!crawler->current_url || now < crawler->last_progress + PROGRESS_INTERVAL)
        return;
    crawler->last_progress = now;
    sg_crawler_report_wait(crawler, sg_public_url(crawler->current_url));
}

static SgUrlRecord public_record(const SgCrawler *crawler, uint32_t url) {
    SgUrlRecord record = *sg_crawler_record(crawler, url);
    record.url = sg_public_url(record.url);
    return record;
}

void sg_crawler_log(const SgCrawler *crawler, uint32_t url, int64_t milliseconds) {
    if (!crawler->observer->url)
        return;
    SgUrlRecord record = public_record(crawler, url);
    crawler->observer->url(crawler->observer->data, &record, milliseconds);
}

const char *sg_crawler_loss(const SgCrawler *crawler) {
    if (crawler->sharing.job == SG_JOB_FAILED)
        return sg_exchange_trouble(crawler->sharing.exchange);
    const char *refusal = NULL;
    for (unsigned i = 0; i < crawler->vital_hosts->len; i++)
        if (!(refusal = ((SgHost *)crawler->vital_hosts->pdata[i])->refusal))
            return NULL;
    return refusal;
}

SgCrawlEnd sg_crawler_end(const SgCrawler *crawler) {
    if (crawler->observer->stop && *crawler->observer->stop)
        return SG_CRAWL_INTERRUPTED;
    return sg_crawler_loss(crawler) ? SG_CRAWL_LOST_SITE : SG_CRAWL_FINISHED;
}

/* A start URL that redirects to its twin shows where the site really lives. */
static void note_start_redirect(SgCrawler *crawler, const SgResponse *response) {
    g_autofree char *location = sg_response_location(response);
    g_autofree char *target =
        location ? sg_scope_identify(crawler->scope, location, response->url) : NULL;
    if (target)
        sg_scope_note_start_redirect(crawler->scope, response->url, target);
    if (!target || !sg_scope_move_site(crawler->scope, response->url, target))
        return;
    sg_crawler_notice(crawler, "%s redirects to %s, so that site is crawled", response->url,
                      target);
    sg_share_move(crawler, response->url, target);
}

static void note_folder(SgCrawler *crawler, const char *address) {
    const char *folder = crawler->has_left_folder || crawler->discovery
                             ? NULL
                             : sg_scope_folder_left(crawler->scope, address);
    if (!folder)
        return;
    crawler->has_left_folder = true;
    sg_crawler_notice(
        crawler, "the crawl has left %s, where it started, for %s; --stay-in-folder keeps it there",
        folder, sg_url_split(address).path);
}

static void note_page(SgCrawler *crawler, uint32_t url, const SgResponse *response) {
    const char *address = sg_crawler_record(crawler, url)->url;
    SgHost *host = sg_fetcher_host(crawler->fetcher, address, false);
    bool is_start = sg_crawler_state(crawler, url)->is_start;
    if (!host->working_url) {
        host->working_url = g_strdup(address);
        if (is_start || crawler->sharing.exchange || crawler->discovery)
            g_ptr_array_add(crawler->vital_hosts, host);
    }
    if (is_start && !host->has_start_page)
        g_ptr_array_add(crawler->start_pages, (char *)address);
    host->has_start_page |= is_start;
    if (!is_start)
        note_folder(crawler, address);
    crawler->html_answers++;
    sg_traps_learn(crawler->traps, url, response->page);
}

void sg_crawler_announce(const SgCrawler *crawler, uint32_t url, const SgResponse *response) {
    if (response->is_replayed)
        return;
    SgUrlRecord shown = public_record(crawler, url);
    if (shown.kind == SG_URL_PAGE && crawler->observer->page)
        crawler->observer->page(crawler->observer->data, &shown, response);
    sg_crawler_log(crawler, url,
                   response->outcome == SG_BLOCKED ? -1 : (int64_t)response->milliseconds);
}

/* It may take over the response. */
static bool record(SgCrawler *crawler, SgResponse **taken, GError **error) {
    SgResponse *response = *taken;
    SgSiteBuilder *builder = crawler->recorder->builder;
    uint32_t url = sg_recorder_known_url(crawler->recorder, response->url);
    if (sg_crawler_state(crawler, url)->stage == SG_STAGE_DONE)
        return true;
    if (sg_crawler_state(crawler, url)->is_start)
        note_start_redirect(crawler, response);
    sg_crawler_state(crawler, url)->first_link = builder->links->len;
    if (!sg_recorder_add(crawler->recorder, url, response, error))
        return false;

    sg_crawler_set_stage(crawler, url, SG_STAGE_DONE);
    sg_crawler_record(crawler, url)->flags |= response->is_unchanged ? SG_URL_UNCHANGED : 0;
    crawler->errors += sg_crawler_record(crawler, url)->kind == SG_URL_BROKEN;
    if (response->page) {
        note_page(crawler, url, response);
        crawler->replayed_pages += response->is_replayed;
    }
    if (crawler->query && !sg_focus_note(crawler, url, response, error))
        return false;
    if (crawler->discovery)
        sg_discover_note(crawler, url, response);
    sg_outage_note(crawler, url, response);
    if (crawler->classifier && !crawler->checks_external)
        sg_classifier_add_response(crawler->classifier, url,
                                   sg_crawler_state(crawler, url)->is_start);
    if (response->is_replayed)
        crawler->current_url = sg_crawler_record(crawler, url)->url;
    if (!sg_classify_withhold(crawler, url, taken))
        sg_crawler_announce(crawler, url, response);
    sg_admit_successors(crawler, url);
    if (crawler->discovery)
        sg_discover_look_abroad(crawler, url, response->assessment);
    sg_classify_take_steps(crawler);
    return true;
}

/* Records what is ready, and waits for more until at most `left` remain in the intake. */
static bool record_all(SgCrawler *crawler, unsigned left, GError **error) {
    for (;;) {
        bool wait = sg_intake_length(crawler->intake) > left;
        g_autoptr(SgResponse) response = sg_intake_take(crawler->intake, wait);
        if (!response)
            return true;
        if (!record(crawler, &response, error))
            return false;
    }
}

bool sg_crawler_replay_journal(SgCrawler *crawler, GError **error) {
    bool has_page = false;
    for (SgResponse *response;
         sg_crawler_is_running(crawler) && (response = sg_journal_read(crawler->journal));) {
        /* What was turned away is asked again. Redirects before the first page locate the site. */
        has_page |= response->source != NULL;
        response->is_replayed = true;
        if (has_page && sg_scope_turns_away(crawler->scope, response))
            sg_response_free(response);
        else
            sg_intake_put(crawler->intake, response);
        if (!record_all(crawler, sg_intake_allowance(crawler->intake), error))
            return false;
        sg_share_sync(crawler);
        sg_crawler_report_progress(crawler);
    }
    return record_all(crawler, 0, error);
}

static void collect_responses(SgCrawler *crawler) {
    for (SgRequest *request; (request = sg_fetcher_take(crawler->fetcher));
         sg_request_free(request))
        if (request->purpose != SG_FOR_SITEMAP && request->purpose != SG_FOR_CHECK)
            sg_intake_put(crawler->intake, g_steal_pointer(&request->response));
}

static bool is_within_page_limit(const SgCrawler *crawler) {
    return crawler->checks_external ||
           sg_crawler_pages(crawler) + crawler->at_stage[SG_STAGE_FETCHING] < crawler->max_pages;
}

static bool has_room(const SgCrawler *crawler) {
    /* One at a time, the next URL is chosen only once the last page's links are known. */
    bool is_busy = crawler->options->concurrency == 1 ? sg_intake_length(crawler->intake) > 0
                                                      : sg_intake_is_full(crawler->intake);
    /* What is fetched ahead of that is chosen without what those pages have to teach. */
    is_busy |= crawler->options->order == SG_ORDER_BEST &&
               crawler->at_stage[SG_STAGE_FETCHING] >= crawler->options->concurrency;
    return !is_busy && !crawler->suspects_outage && is_within_page_limit(crawler);
}

static void dispatch(SgCrawler *crawler) {
    if (crawler->query)
        sg_focus_review(crawler);
    uint32_t url;
    for (SgHost *host; has_room(crawler) && (host = sg_fetcher_pop(crawler->fetcher, &url));) {
        if (!sg_admit_to_transfer(crawler, url))
            continue;
        const SgUrlState *state = sg_crawler_state(crawler, url);
        SgPurpose purpose = host->is_external ? SG_FOR_EXTERNAL
                            : state->is_start ? SG_FOR_START
                                              : SG_FOR_PAGE;
        sg_crawler_set_stage(crawler, url, SG_STAGE_FETCHING);
        crawler->current_url = sg_crawler_record(crawler, url)->url;
        SgFetchRequest fetch_request = {crawler->current_url, purpose,
                                        .is_trusted = state->is_trusted};
        if (crawler->discovery)
            sg_forms_direct(crawler, url, &fetch_request);
        sg_fetcher_request(crawler->fetcher, host, &fetch_request);
        collect_responses(crawler);
    }
}

static bool has_work(SgCrawler *crawler) {
    if (crawler->discovery && is_within_page_limit(crawler))
        sg_discover_cross(crawler);
    bool is_fetching = crawler->at_stage[SG_STAGE_FETCHING] > 0;
    /* Pages under way may yet bring real ones, which a limit must not lose to suspects. */
    bool may_turn_to_suspects = !is_fetching || crawler->options->max_pages == SG_UNLIMITED;
    while (crawler->at_stage[SG_STAGE_QUEUED] == 0 && may_turn_to_suspects &&
           !crawler->checks_external && sg_admit_put_off(crawler))
        continue;
    return is_fetching || (crawler->at_stage[SG_STAGE_QUEUED] > 0 && is_within_page_limit(crawler));
}

static bool fetch_queued(SgCrawler *crawler, GError **error) {
    while (sg_crawler_is_running(crawler) && has_work(crawler)) {
        if (crawler->suspects_outage && crawler->at_stage[SG_STAGE_FETCHING] == 0) {
            sg_outage_check(crawler, false);
            continue;
        }
        int64_t sleep = sg_share_sync(crawler);
        dispatch(crawler);
        sg_crawler_report_progress(crawler);
        sg_fetcher_work(crawler->fetcher, sg_intake_is_ready(crawler->intake) ? 0 : sleep,
                        has_room(crawler));
        if (sg_crawler_end(crawler) != SG_CRAWL_LOST_SITE)
            collect_responses(crawler);
        if (!record_all(crawler, UINT_MAX, error))
            return false;
    }
    return record_all(crawler, 0, error);
}

bool sg_crawler_drain(SgCrawler *crawler, GError **error) {
    for (;;) {
        if (!fetch_queued(crawler, error))
            return false;
        if (!crawler->checks_external && sg_classify_advance(crawler))
            continue;
        sg_outage_check(crawler, true);
        /* Other workers may have sent URLs during those two. */
        if (!sg_crawler_is_running(crawler) || !has_work(crawler))
            return true;
    }
}
