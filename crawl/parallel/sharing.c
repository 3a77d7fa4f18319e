#include "crawl/parallel/sharing.h"

#include "base/error.h"
#include "crawl/engine/admission.h"
#include "crawl/engine/resource_check.h"
#include "crawl/parallel/exchange.h"
#include "page/url/url.h"

#include <stdlib.h>

enum { SYNC_INTERVAL = 5000, FIELD_COUNT = 5 };

struct SgSharing {
    SgCrawler *crawler;
    SgExchange *exchange;
    SgPartition partition;
    SgJobState job;
    int64_t last_sync;
    int64_t waiting_since;
    const char **last_sources; /* By worker. */
    GQueue foreign;            /* Other workers' URLs, for crossover: number, source, number, ... */
};

/* A batch has a line for each URL, with tabs between
 *
 *     KIND  DEPTH  HOPS  URL  SOURCE
 *
 * where SOURCE, the page that links to it, is empty if it is that of the line before. */
typedef enum {
    LINKED = 'L',
    START = 'S', /* A start URL redirects to it. */
    NAMED = 'N', /* By a sitemap or the user. */
    MOVE = 'M',  /* The site of SOURCE has moved to that of URL. */
    RESOURCE = 'R',
    STYLE_SHEET = 'C',
} Kind;

static const SgWorkerOptions *worker_of(const SgCrawler *crawler) {
    return &crawler->options->worker;
}

static SgPartition partition_of(const SgCrawler *crawler) {
    if (worker_of(crawler)->partition != SG_PARTITION_AUTO)
        return worker_of(crawler)->partition;
    const GPtrArray *urls = crawler->starts.urls;
    g_autofree char *origin = sg_url_origin(urls->pdata[0]);
    for (unsigned i = 1; i < urls->len; i++)
        if (!sg_url_has_origin(urls->pdata[i], origin))
            return SG_PARTITION_HOST;
    return SG_PARTITION_URL;
}

static void send_line(SgSharing *sharing, uint32_t worker, Kind kind, const SgUrlState *state,
                      const char *url, const char *source) {
    GString *batch = sg_exchange_outbox(sharing->exchange, worker);
    const char **last_source = &sharing->last_sources[worker];
    bool repeats = batch->len > 0 && kind != MOVE && source == *last_source;
    g_string_append_printf(batch, "%c\t%u\t%u\t%s\t%s\n", kind, state->depth, state->hops, url,
                           repeats || !source ? "" : source);
    if (source)
        *last_source = kind == MOVE ? NULL : source;
}

static void on_site_moved(void *self, const char *from, const char *to) {
    SgSharing *sharing = self;
    SgWorkerPlace place = worker_of(sharing->crawler)->place;
    for (uint32_t worker = 1; worker <= place.count; worker++)
        if (worker != place.number)
            send_line(sharing, worker, MOVE, &(SgUrlState){0}, to, from);
}

/* Deals with another worker's URL as the mode says. */
static bool hand_over(void *self, uint32_t url, const char *source) {
    SgSharing *sharing = self;
    SgCrawler *crawler = sharing->crawler;
    const SgWorkerOptions *worker = worker_of(crawler);
    SgUrlRecord *record = sg_crawler_record(crawler, url);
    const SgUrlState *state = sg_crawler_state(crawler, url);
    uint32_t owner = sg_owner_of(record->url, sharing->partition, worker->place.count);
    bool exchanges = worker->mode == SG_MODE_EXCHANGE;
    /* A sample is compared with the page that links to it, which this worker has. */
    if (crawler->classifier && sg_classifier_is_sample(crawler->classifier, url))
        return false;
    /* Without an exchange, nobody else would learn where a start URL leads. */
    if (owner == worker->place.number || state->was_crossed_to ||
        (!exchanges && state->is_start && source))
        return false;

    if (worker->mode == SG_MODE_CROSSOVER && state->stage != SG_STAGE_FOREIGN) {
        g_queue_push_tail(&sharing->foreign, GUINT_TO_POINTER(url));
        g_queue_push_tail(&sharing->foreign, (char *)source);
    }
    if (exchanges && !(record->flags & SG_URL_START)) {
        record->flags |= SG_URL_HANDED_OVER;
        send_line(sharing, owner,
                  state->is_start ? START
                  : source        ? LINKED
                                  : NAMED,
                  state, record->url, source);
    }
    return true;
}

/* Without an exchange, each worker asks for the resources of its own pages. */
static bool hand_over_resource(void *self, const SgWantedResource *wanted) {
    SgSharing *sharing = self;
    const SgWorkerOptions *worker = worker_of(sharing->crawler);
    g_autofree char *internal = sg_scope_internal_url(sharing->crawler->scope, wanted->url, NULL);
    uint32_t owner = sg_owner_of(wanted->url, sharing->partition, worker->place.count);
    if (worker->mode != SG_MODE_EXCHANGE || owner == worker->place.number || !internal)
        return false;
    send_line(sharing, owner, wanted->is_style ? STYLE_SHEET : RESOURCE,
              &(SgUrlState){.hops = wanted->hops}, wanted->url, NULL);
    return true;
}

static void cross_over(SgSharing *sharing) {
    SgCrawler *crawler = sharing->crawler;
    GQueue *foreign = &sharing->foreign;
    for (unsigned count = 0; foreign->length > 0 && count < crawler->options->concurrency;
         count++) {
        uint32_t url = GPOINTER_TO_UINT(g_queue_pop_head(foreign));
        const char *source = g_queue_pop_head(foreign);
        SgUrlState *state = sg_crawler_state(crawler, url);
        if (state->stage != SG_STAGE_FOREIGN)
            continue;
        state->was_crossed_to = true;
        sg_crawler_set_stage(crawler, url, SG_STAGE_MET);
        sg_admit(crawler, url, source, state->depth);
    }
}

/* In crossover mode, turns to foreign URLs once its own have run out. */
static void supply_urls(void *self) {
    SgSharing *sharing = self;
    while (sharing->foreign.length > 0 && sg_may_admit_put_off(sharing->crawler) &&
           !sg_admit_put_off(sharing->crawler))
        cross_over(sharing);
}

/* Whoever can write to Redis is not trusted to name a URL outside the crawl's scope. */
static void receive_line(SgCrawler *crawler, char **fields, const char *source) {
    g_autofree char *identity = sg_scope_internal_route(crawler->scope, fields[3], NULL);
    Kind kind = (Kind)fields[0][0];
    uint8_t hops = (uint8_t)MIN(strtoul(fields[2], NULL, 10), SG_MOST_REDIRECTS);
    if (kind == MOVE) {
        g_autofree char *target = sg_scope_identify(crawler->scope, fields[3], NULL);
        if (target && source)
            sg_scope_move_site(crawler->scope, source, target);
    } else if (identity && (kind == RESOURCE || kind == STYLE_SHEET)) {
        g_autofree char *url = sg_url_identity(fields[3], NULL, NULL);
        sg_resource_check_add(crawler->resources,
                              &(SgWantedResource){url, kind == STYLE_SHEET, hops});
    } else if (identity) {
        uint32_t url = sg_recorder_url(crawler->recorder, identity);
        SgUrlState *state = sg_crawler_state(crawler, url);
        if (state->stage == SG_STAGE_MET) {
            state->hops = hops;
            state->is_start |= kind == START;
            if (kind == START)
                g_array_append_val(crawler->roots, url);
        }
        /* Its sender samples the suspect links itself. */
        if (crawler->classifier)
            sg_classifier_add_name(crawler->classifier, url, SG_NONE);
        sg_admit(crawler, url, kind == NAMED ? NULL : source,
                 (uint32_t)strtoul(fields[1], NULL, 10));
    }
}

static void receive_batch(SgCrawler *crawler, char *batch) {
    g_autofree char *source = NULL;
    char *rest = NULL;
    for (char *line = strtok_r(batch, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        g_auto(GStrv) fields = g_strsplit(line, "\t", FIELD_COUNT);
        if (g_strv_length(fields) != FIELD_COUNT)
            continue;
        if (*fields[4]) {
            g_free(source);
            source = sg_scope_identify(crawler->scope, fields[4], NULL);
        }
        receive_line(crawler, fields, source);
    }
}

/* Returns whether anything came. */
static bool sync_now(SgSharing *sharing, bool is_idle) {
    SgCrawler *crawler = sharing->crawler;
    g_autoptr(GPtrArray) batches = g_ptr_array_new_with_free_func(g_free);
    SgJobState before = sharing->job;
    sharing->job = sg_exchange_sync(sharing->exchange, is_idle, batches);
    sharing->last_sync = g_get_monotonic_time();
    if (sharing->job == SG_JOB_WAITING && before != SG_JOB_WAITING)
        sharing->waiting_since = sharing->last_sync;
    /* Workers seldom start together, so a short wait gets no notice. */
    if (sharing->job == SG_JOB_WAITING &&
        sharing->last_sync - sharing->waiting_since > G_USEC_PER_SEC) {
        sg_crawler_notice(crawler, "waiting: %s", sg_exchange_problem(sharing->exchange));
        sharing->waiting_since = INT64_MAX;
    }
    for (unsigned i = 0; i < batches->len; i++)
        receive_batch(crawler, batches->pdata[i]);
    return batches->len > 0;
}

static int64_t sync_if_due(void *self) {
    SgSharing *sharing = self;
    if (g_get_monotonic_time() >= sharing->last_sync + SYNC_INTERVAL)
        while (sync_now(sharing, false))
            continue;
    return SYNC_INTERVAL;
}

static const char *failure(void *self) {
    const SgSharing *sharing = self;
    return sharing->job == SG_JOB_FAILED ? sg_exchange_problem(sharing->exchange) : NULL;
}

static void add_job(const SgCrawler *crawler, const char *number, SgSettings *settings) {
    const SgWorkerOptions *worker = worker_of(crawler);
    g_autofree char *place = g_strdup_printf("%s/%u", number, worker->place.count);
    sg_settings_add(settings, SG_SETTING_JOB, worker->job);
    sg_settings_add(settings, SG_SETTING_WORKER, place);
    sg_settings_add(settings, SG_SETTING_PARTITION, sg_partition_names[partition_of(crawler)]);
    sg_settings_add(settings, SG_SETTING_MODE, sg_parallel_mode_names[worker->mode]);
}

void sg_sharing_add_settings(SgCrawler *crawler) {
    g_autofree char *number = g_strdup_printf("%u", worker_of(crawler)->place.number);
    add_job(crawler, number, &crawler->settings);
}

/* What all workers must agree on, as a new string. */
static char *describe_job(const SgCrawler *crawler) {
    g_auto(SgSettings) settings = sg_settings_copy(&crawler->starts.settings);
    sg_crawl_options_add_scope(crawler->options, &settings);
    add_job(crawler, "K", &settings);
    sg_settings_add_limit(&settings, SG_SETTING_MAX_DEPTH, crawler->options->max_depth);
    sg_settings_add_flag(&settings, SG_SETTING_RAW, crawler->options->raw);
    sg_settings_add_flag(&settings, SG_SETTING_NO_RESOURCES, crawler->options->no_resources);
    return sg_settings_format(&settings);
}

static SgExchange *join_exchange(SgCrawler *crawler, GError **error) {
    g_autofree char *settings = describe_job(crawler);
    /* The journal's lock makes sure that only one process has this token. */
    g_autofree char *journal = g_canonicalize_filename(crawler->journal->path, NULL);
    g_autofree char *owner = g_strconcat(g_get_host_name(), ":", journal, NULL);
    g_autofree char *token = g_compute_checksum_for_string(G_CHECKSUM_SHA256, owner, -1);
    sg_crawler_report_wait(crawler, "joining the job");
    return sg_exchange_join(&(SgJoinOptions){worker_of(crawler), settings, token,
                                             !crawler->journal->is_resumed,
                                             crawler->options->ca_file},
                            error);
}

SgSharing *sg_sharing_join(SgCrawler *crawler, GError **error) {
    static const SgExtensionType type = {
        .takes_url = hand_over,
        .takes_resource = hand_over_resource,
        .supply_urls = supply_urls,
        .on_site_moved = on_site_moved,
        .poll = sync_if_due,
        .failure = failure,
    };
    if (crawler->starts.folder) {
        sg_fail_usage(error, "a parallel crawl takes web addresses, not a folder or a file");
        return NULL;
    }
    SgExchange *exchange = join_exchange(crawler, error);
    if (!exchange)
        return NULL;
    const SgWorkerOptions *worker = worker_of(crawler);
    SgSharing *sharing = g_new(SgSharing, 1);
    *sharing = (SgSharing){crawler, exchange, partition_of(crawler),
                           .last_sources = g_new0(const char *, worker->place.count + 1)};
    bool shares_hosts = sharing->partition == SG_PARTITION_URL || worker->mode == SG_MODE_CROSSOVER;
    sg_fetcher_share_pace(crawler->fetcher, (SgSharedPace){sg_exchange_reserve, exchange,
                                                           shares_hosts ? worker->place.count : 1});
    sg_crawler_extend(crawler, &type, sharing);
    return sharing;
}

void sg_sharing_free(SgSharing *sharing) {
    if (!sharing)
        return;
    sg_exchange_free(sharing->exchange);
    g_free((void *)sharing->last_sources);
    g_queue_clear(&sharing->foreign);
    g_free(sharing);
}

void sg_sharing_abort(SgSharing *sharing, const char *message) {
    sg_exchange_abort(sharing->exchange, message);
}

bool sg_sharing_wait(SgSharing *sharing) {
    SgCrawler *crawler = sharing->crawler;
    if (worker_of(crawler)->mode != SG_MODE_EXCHANGE)
        return false;
    sg_crawler_report_wait(crawler, "waiting for the other workers");
    for (int64_t rest = 1000; sg_crawler_is_running(crawler);
         rest = MIN(rest + 500, 10 * SYNC_INTERVAL)) {
        if (sync_now(sharing, true))
            return true;
        if (sharing->job == SG_JOB_DONE)
            break;
        g_usleep((gulong)rest);
    }
    return false;
}
