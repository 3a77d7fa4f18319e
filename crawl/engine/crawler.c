#include "crawl/engine/crawler.h"

#include "page/url/url.h"

enum { PROGRESS_INTERVAL = G_USEC_PER_SEC / 10 };

void sg_crawler_extend(SgCrawler *crawler, const SgExtensionType *type, void *self) {
    SgExtension *next = crawler->extensions;
    while (next->type)
        next++;
    g_assert(next < crawler->extensions + SG_MOST_EXTENSIONS);
    *next = (SgExtension){type, self};
}

int64_t sg_crawler_poll(SgCrawler *crawler) {
    int64_t earliest = INT64_MAX;
    SG_FOR_EXTENSIONS (extension, crawler, poll) {
        int64_t due = extension->type->poll(extension->self);
        earliest = MIN(earliest, due);
    }
    return earliest;
}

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
    if (crawler->observer->notice && g_hash_table_add(crawler->notices, g_strdup(message)))
        crawler->observer->notice(crawler->observer->data, message);
}

uint32_t sg_crawler_pages(const SgCrawler *crawler) {
    return crawler->html_answers - crawler->left_out;
}

static uint32_t waiting_urls(const SgCrawler *crawler) {
    return crawler->at_stage[SG_STAGE_QUEUED] + crawler->at_stage[SG_STAGE_PUT_OFF] +
           crawler->at_stage[SG_STAGE_FETCHING];
}

void sg_crawler_report_wait(const SgCrawler *crawler, const char *what) {
    if (!crawler->observer->progress)
        return;
    int64_t now = g_get_monotonic_time();
    SgCrawlProgress progress = {
        .pages = sg_crawler_pages(crawler),
        .queued = waiting_urls(crawler) + crawler->resources_left,
        .errors = crawler->errors,
        .rate = (crawler->html_answers - crawler->replayed_pages) * 1e6 /
                (double)MAX(now - crawler->began, 1),
        .time_left = crawler->time_estimate,
        .url = what,
    };
    crawler->observer->progress(crawler->observer->data, &progress);
}

void sg_crawler_report_progress(SgCrawler *crawler) {
    int64_t now = g_get_monotonic_time();
    if (!crawler->current_url || now < crawler->last_progress + PROGRESS_INTERVAL)
        return;
    crawler->last_progress = now;
    /* Pages from the journal come at once, and say nothing about the server. */
    uint32_t done = crawler->at_stage[SG_STAGE_DONE] - crawler->replayed_pages;
    uint32_t allowed = crawler->max_pages - MIN(crawler->max_pages, sg_crawler_pages(crawler));
    crawler->time_estimate =
        sg_time_left_update(&crawler->time_left, (double)(now - crawler->began) / G_USEC_PER_SEC,
                            done, waiting_urls(crawler), allowed);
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

const char *sg_crawler_failure(const SgCrawler *crawler) {
    const char *failure = NULL;
    SG_FOR_EXTENSIONS (extension, crawler, failure)
        failure = failure ? failure : extension->type->failure(extension->self);
    return failure;
}

const char *sg_crawler_loss(const SgCrawler *crawler) {
    const char *refusal = sg_crawler_failure(crawler);
    if (refusal)
        return refusal;
    for (unsigned i = 0; i < crawler->vital_hosts->len; i++)
        if (!(refusal = ((SgHost *)crawler->vital_hosts->pdata[i])->refusal))
            return NULL;
    return refusal;
}

SgCrawlEnd sg_crawler_end(const SgCrawler *crawler) {
    if ((crawler->observer->stop && *crawler->observer->stop) ||
        (crawler->options->replay_only && crawler->has_replayed))
        return SG_CRAWL_INTERRUPTED;
    return sg_crawler_loss(crawler) ? SG_CRAWL_LOST_SITE : SG_CRAWL_FINISHED;
}

void sg_crawler_announce(const SgCrawler *crawler, uint32_t url, const SgResponse *response) {
    if (response->is_replayed || response->was_announced)
        return;
    SgUrlRecord shown = public_record(crawler, url);
    if (shown.kind == SG_URL_PAGE && crawler->observer->page)
        crawler->observer->page(crawler->observer->data, &shown, response);
    sg_crawler_log(crawler, url,
                   response->outcome == SG_BLOCKED ? -1 : (int64_t)response->milliseconds);
}

bool sg_crawler_is_within_page_limit(const SgCrawler *crawler) {
    return crawler->checks_external ||
           sg_crawler_pages(crawler) + crawler->at_stage[SG_STAGE_FETCHING] < crawler->max_pages;
}
