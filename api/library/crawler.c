#include "api/analysis/warnings.h"
#include "api/collect/crawl_job.h"
#include "api/collect/crawling.h"
#include "api/library/call.h"
#include "api/option_groups.h"
#include "base/error.h"

struct sitegraph_crawler {
    SgCrawlJob job;
    atomic_bool is_cancelled;
    sitegraph_progress_fn *on_progress;
    void *progress_data;
    sitegraph_warning_fn *on_warning;
    void *warning_data;
};

/* Those of the command `crawl`. */
static const SgOptionBinding groups[] = {
    {&sg_threads_group, offsetof(SgCrawlJob, options.threads)},
    SG_CRAWL_GROUPS(0),
    {&sg_focus_group, 0},
    {&sg_worker_group, 0},
    {0},
};

sitegraph_status sitegraph_crawler_new(const char *const *options, sitegraph_crawler **crawler,
                                       char **message) {
    GError *error = NULL;
    *crawler = g_new0(sitegraph_crawler, 1);
    if (!sg_call_read_options(groups, options, &(*crawler)->job, &error))
        g_clear_pointer(crawler, sitegraph_crawler_free);
    return sg_call_finish(error, message);
}

void sitegraph_crawler_free(sitegraph_crawler *crawler) {
    if (crawler)
        sg_option_bindings_clear(groups, &crawler->job);
    g_free(crawler);
}

void sitegraph_crawler_on_progress(sitegraph_crawler *crawler, sitegraph_progress_fn *callback,
                                   void *data) {
    crawler->on_progress = callback;
    crawler->progress_data = data;
}

void sitegraph_crawler_on_warning(sitegraph_crawler *crawler, sitegraph_warning_fn *callback,
                                  void *data) {
    crawler->on_warning = callback;
    crawler->warning_data = data;
}

void sitegraph_crawler_cancel(sitegraph_crawler *crawler) {
    crawler->is_cancelled = true;
}

static void report_progress(void *data, const SgCrawlProgress *progress) {
    const sitegraph_crawler *crawler = data;
    if (crawler->on_progress)
        crawler->on_progress(crawler->progress_data, progress->pages, progress->queued,
                             progress->errors);
}

static void report_warning(void *data, const char *message) {
    const sitegraph_crawler *crawler = data;
    if (crawler->on_warning)
        crawler->on_warning(crawler->warning_data, message);
}

static bool run(sitegraph_crawler *crawler, const char *const *sources, const char *store,
                GError **error) {
    if (!sources || !*sources)
        return sg_fail_usage(error, "a crawl needs a web address or a folder");
    SgCrawlObserver observer = {.progress = report_progress,
                                .notice = report_warning,
                                .data = crawler,
                                .stop = &crawler->is_cancelled};
    g_autoptr(SgSite) site =
        sg_crawl_job_run(&crawler->job, (char **)sources, store, &observer, error);
    if (!site || !sg_crawl_save(site, store, crawler->job.options.threads, error))
        return false;
    g_auto(GStrv) warnings = NULL;
    sg_add_crawl_warnings(site, &warnings);
    for (char **warning = warnings; warning && *warning; warning++)
        report_warning(crawler, *warning);
    return true;
}

sitegraph_status sitegraph_crawler_run(sitegraph_crawler *crawler, const char *const *sources,
                                       const char *store, char **message) {
    GError *error = NULL;
    if (sg_call_check_locale(&error))
        run(crawler, sources, store, &error);
    return sg_call_finish(error, message);
}
