#include "api/collect/crawl_job.h"

#include "api/collect/crawl_log.h"
#include "api/collect/crawling.h"
#include "api/collect/page_stream.h"
#include "base/error.h"
#include "graph/store/reader.h"

#define OPTION(...) SG_OPTION(SgCrawlJob, __VA_ARGS__)

static const SgOption job_options[] = {
    OPTION(previous, "previous", "STORE", path,
           "Download only the pages that have changed since this crawl", .is_old_store = true),
    OPTION(log, "log", "FILE", path, "Write a line for each URL", .is_output = true),
    OPTION(on_page, "on-page", "COMMAND", command,
           "Send each page to this program as a line of JSON"),
    {0},
};

const SgOptionGroup sg_crawl_job_group = {.title = "Crawling", .options = job_options};

typedef struct {
    const SgCrawlObserver *caller;
    SgCrawlLog log;
    SgPageStream *pages;
} Run;

static void on_progress(void *data, const SgCrawlProgress *progress) {
    const Run *run = data;
    if (run->log.stream)
        fflush(run->log.stream);
    run->caller->progress(run->caller->data, progress);
}

static void on_notice(void *data, const char *message) {
    const Run *run = data;
    run->caller->notice(run->caller->data, message);
}

static void on_url(void *data, const SgUrlRecord *record, int64_t milliseconds) {
    sg_crawl_log_add(&((Run *)data)->log, record, milliseconds);
}

static void on_page(void *data, const SgUrlRecord *record, const SgResponse *response) {
    sg_page_stream_add(((Run *)data)->pages, record, response);
}

/* A failure of the user's program or of the log is only a warning, so that the crawl is kept. */
static void finish_outputs(Run *run) {
    g_autoptr(GError) program_error = NULL;
    if (run->pages && !sg_page_stream_finish(run->pages, &program_error))
        on_notice(run, program_error->message);
    g_autoptr(GError) log_error = NULL;
    if (!sg_crawl_log_close(&run->log, &log_error))
        on_notice(run, log_error->message);
}

/* A damaged store only costs the downloads that it would have saved. A wrong name is an error. */
static bool open_previous(Run *run, const SgCrawlJob *job, SgSite **previous, GError **error) {
    g_autoptr(GError) failure = NULL;
    if ((*previous = sg_store_open(job->previous, job->options.threads, &failure)))
        return true;
    if (!sg_is_hdf5_file(job->previous)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    g_autofree char *warning =
        g_strdup_printf("%s cannot be read as a store, so every page is downloaded", job->previous);
    on_notice(run, warning);
    return true;
}

static bool check_worker(const SgWorkerOptions *worker, GError **error) {
    return (!worker->redis == !worker->job && !worker->redis == !worker->place.count) ||
           sg_fail_usage(error, "a parallel crawl needs all of `redis`, `job` and `worker`");
}

SgSite *sg_crawl_job_run(const SgCrawlJob *job, char **sources, const char *store,
                         const SgCrawlObserver *observer, GError **error) {
    Run run = {observer, {.path = job->log, .appends = job->options.resume}, NULL};
    g_autoptr(SgSite) previous = NULL;
    if (!check_worker(&job->options.worker, error) ||
        (job->previous && !open_previous(&run, job, &previous, error)) ||
        (job->log && !sg_crawl_log_check(job->log, error)))
        return NULL;
    SgChildOptions program = {job->on_page, .keeps_output = true, .stop = observer->stop};
    if (program.words && !(run.pages = sg_page_stream_new(&program, NULL, error)))
        return NULL;

    SgCrawlOptions options = job->options;
    options.sources = sources;
    options.previous = previous;
    options.now = g_get_real_time() / G_USEC_PER_SEC;
    SgCrawlObserver own_observer = {
        .progress = on_progress,
        .notice = on_notice,
        .url = job->log ? on_url : NULL,
        .page = run.pages ? on_page : NULL,
        .data = &run,
        .stop = observer->stop,
    };
    SgSite *site = sg_crawl_for_store(&options, store, &own_observer, error);
    finish_outputs(&run);
    return site;
}
