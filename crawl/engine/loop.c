#include "crawl/engine/loop.h"

#include "crawl/engine/admission.h"
#include "crawl/engine/alternates.h"
#include "crawl/engine/classifying.h"
#include "crawl/engine/documents.h"
#include "crawl/engine/outage.h"
#include "crawl/engine/resource_check.h"
#include "crawl/record/resource_answer.h"
#include "crawl/render/notes.h"
#include "page/url/url.h"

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
    SG_FOR_EXTENSIONS (extension, crawler, on_site_moved)
        extension->type->on_site_moved(extension->self, response->url, target);
}

static void note_folder(SgCrawler *crawler, const char *address) {
    const char *folder = crawler->has_left_folder || sg_crawler_is_discovery(crawler)
                             ? NULL
                             : sg_scope_folder_left(crawler->scope, address);
    if (!folder)
        return;
    crawler->has_left_folder = true;
    sg_crawler_notice(
        crawler, "the crawl has left %s, where it started, for %s; `stay-in-folder` keeps it there",
        folder, sg_url_split(address).path);
}

static void note_page(SgCrawler *crawler, uint32_t url, const SgResponse *response) {
    const char *address = sg_crawler_record(crawler, url)->url;
    SgHost *host = sg_fetcher_host(crawler->fetcher, address, false);
    bool is_start = sg_crawler_state(crawler, url)->is_start;
    if (!host->working_url) {
        host->working_url = g_strdup(address);
        if (is_start || sg_crawler_is_worker(crawler) || sg_crawler_is_discovery(crawler))
            g_ptr_array_add(crawler->vital_hosts, host);
    }
    if (is_start && !host->has_start_page)
        g_ptr_array_add(crawler->start_pages, (char *)address);
    host->has_start_page |= is_start;
    if (!is_start)
        note_folder(crawler, address);
    crawler->html_answers++;
    sg_traps_learn(crawler->traps, url, response->page);
    if (!sg_crawler_is_discovery(crawler))
        sg_alternates_add_page(crawler, url, response->page);
}

/* It may take over the response. */
static bool record(SgCrawler *crawler, SgResponse **taken, GError **error) {
    SgResponse *response = *taken;
    SgSiteBuilder *builder = crawler->recorder->builder;
    uint32_t url = sg_recorder_known_url(crawler->recorder, response->url);
    if (sg_crawler_state(crawler, url)->stage == SG_STAGE_DONE)
        return true;
    SG_FOR_EXTENSIONS (extension, crawler, takes_response) {
        if (extension->type->takes_response(extension->self, url, response)) {
            *taken = NULL;
            return true;
        }
    }
    sg_make_page_if_needed(crawler, url, response);
    if (sg_crawler_state(crawler, url)->is_start)
        note_start_redirect(crawler, response);
    sg_crawler_state(crawler, url)->reason_has_remedy = response->has_remedy;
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
    SG_FOR_EXTENSIONS (extension, crawler, on_response) {
        if (!extension->type->on_response(extension->self, url, response, error))
            return false;
    }
    sg_outage_note(crawler, url, response);
    if (crawler->classifier && !crawler->checks_external)
        sg_classifier_add_response(crawler->classifier, url,
                                   sg_crawler_state(crawler, url)->is_start);
    if (response->page)
        sg_resource_check_add_page(crawler->resources, url, response->page);
    if (response->is_replayed)
        crawler->current_url = sg_crawler_record(crawler, url)->url;
    if (!sg_classify_withhold(crawler, url, taken))
        sg_crawler_announce(crawler, url, response);
    sg_admit_successors(crawler, url);
    sg_admit_feed_links(crawler, url, response);
    SG_FOR_EXTENSIONS (extension, crawler, after_links)
        extension->type->after_links(extension->self, url, response);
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
        /* What was turned away or not rendered is asked again. Redirects before the first page
         * locate the site. */
        has_page |= response->source != NULL;
        response->is_replayed = true;
        g_autofree char *rendering_fault = sg_rendering_fault(response);
        if (rendering_fault || (has_page && sg_scope_turns_away(crawler->scope, response)))
            sg_response_free(response);
        else if (sg_response_is_resource(response))
            sg_resource_check_replay(crawler->resources, response);
        else
            sg_intake_put(crawler->intake, response);
        if (!record_all(crawler, sg_intake_allowance(crawler->intake), error))
            return false;
        sg_crawler_poll(crawler);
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

static bool has_room(const SgCrawler *crawler) {
    /* One at a time, the next URL is chosen only once the last page's links are known. */
    bool is_busy = crawler->options->concurrency == 1 ? sg_intake_length(crawler->intake) > 0
                                                      : sg_intake_is_full(crawler->intake);
    /* What is fetched ahead of that is chosen without what those pages have to teach. */
    is_busy |= crawler->options->order == SG_ORDER_BEST &&
               crawler->at_stage[SG_STAGE_FETCHING] >= crawler->options->concurrency;
    SG_FOR_EXTENSIONS (extension, crawler, is_full)
        is_busy |= extension->type->is_full(extension->self);
    return !is_busy && !crawler->suspects_outage && sg_crawler_is_within_page_limit(crawler);
}

static bool is_answered_by_extension(SgCrawler *crawler, uint32_t url) {
    SG_FOR_EXTENSIONS (extension, crawler, answers_request) {
        SgResponse *response = extension->type->answers_request(extension->self, url);
        if (response) {
            sg_intake_put(crawler->intake, response);
            return true;
        }
    }
    return false;
}

static void dispatch(SgCrawler *crawler) {
    uint32_t url;
    for (SgHost *host; has_room(crawler) && (host = sg_fetcher_pop(crawler->fetcher, &url));) {
        const SgUrlState *state = sg_crawler_state(crawler, url);
        SgPurpose purpose = host->is_external ? SG_FOR_EXTERNAL
                            : state->is_start ? SG_FOR_START
                                              : SG_FOR_PAGE;
        SgFetchRequest request = {sg_crawler_record(crawler, url)->url, purpose,
                                  .is_trusted = state->is_trusted};
        if (!sg_admit_to_transfer(crawler, url, &request))
            continue;
        sg_crawler_set_stage(crawler, url, SG_STAGE_FETCHING);
        crawler->current_url = request.url;
        if (!is_answered_by_extension(crawler, url))
            sg_fetcher_request(crawler->fetcher, host, &request);
        collect_responses(crawler);
    }
}

static bool has_work(SgCrawler *crawler) {
    const uint32_t *at = crawler->at_stage;
    do {
        SG_FOR_EXTENSIONS (extension, crawler, supply_urls)
            extension->type->supply_urls(extension->self);
    } while (sg_may_admit_put_off(crawler) && sg_admit_put_off(crawler));
    return at[SG_STAGE_FETCHING] > 0 ||
           (at[SG_STAGE_QUEUED] > 0 && sg_crawler_is_within_page_limit(crawler));
}

static bool fetch_queued(SgCrawler *crawler, GError **error) {
    while (sg_crawler_is_running(crawler) && has_work(crawler)) {
        if (crawler->suspects_outage && crawler->at_stage[SG_STAGE_FETCHING] == 0) {
            sg_outage_check(crawler, false);
            continue;
        }
        int64_t sleep = sg_crawler_poll(crawler);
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
