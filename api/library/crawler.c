#include "api/collect/crawl_options.h"
#include "api/collect/crawling.h"
#include "api/library/call.h"
#include "base/error.h"
#include "base/option_names.h"
#include "graph/store/writer.h"

struct sitegraph_crawler {
    SgCrawlOptions options;
    atomic_bool is_cancelled;
    sitegraph_progress_fn *on_progress;
    void *progress_data;
    sitegraph_warning_fn *on_warning;
    void *warning_data;
};

static const SgOptionGroup *const groups[] = {&sg_crawl_group, &sg_resume_group, &sg_access_group,
                                              &sg_focus_group, NULL};

sitegraph_status sitegraph_crawler_new(const char *const *options, sitegraph_crawler **crawler,
                                       char **message) {
    GError *error = NULL;
    *crawler = g_new0(sitegraph_crawler, 1);
    if (!sg_call_read_options(groups, options, &(*crawler)->options, &error))
        g_clear_pointer(crawler, sitegraph_crawler_free);
    return sg_call_finish(error, message);
}

void sitegraph_crawler_free(sitegraph_crawler *crawler) {
    if (crawler)
        sg_call_clear_options(groups, &crawler->options);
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
    SgCrawlOptions options = crawler->options;
    options.sources = (char **)sources;
    options.now = g_get_real_time() / G_USEC_PER_SEC;
    SgCrawlObserver observer = {.progress = report_progress,
                                .notice = report_warning,
                                .data = crawler,
                                .stop = &crawler->is_cancelled};
    g_autoptr(SgSite) site = sg_crawl_for_store(&options, store, &observer, error);
    if (!site || !sg_store_save(site, store, options.threads, error))
        return false;
    sg_crawl_clean_up(store);
    if (site->info.incomplete) {
        g_autofree char *cause = sg_flags_as_options(site->info.incomplete);
        g_autofree char *warning = g_strconcat("the crawl is incomplete: ", cause, NULL);
        report_warning(crawler, warning);
    }
    return true;
}

sitegraph_status sitegraph_crawler_run(sitegraph_crawler *crawler, const char *const *sources,
                                       const char *store, char **message) {
    GError *error = NULL;
    if (sg_call_check_locale(&error))
        run(crawler, sources, store, &error);
    return sg_call_finish(error, message);
}
