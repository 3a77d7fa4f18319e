#include "app/cli/crawl_run.h"

#include "api/collect/crawl_cost.h"
#include "api/collect/crawling.h"
#include "app/cli/terminal.h"
#include "crawl/record/journal.h"

void sg_crawl_list_files(const char *store, char **sources, SgFileUses *uses) {
    (void)sources;
    g_autofree char *partial = sg_partial_store_path(store);
    g_autofree char *journal = sg_journal_path(store);
    sg_file_uses_add(uses, store, SG_FILE_NEW_STORE, "-o");
    sg_file_uses_add(uses, partial, SG_FILE_NEW_STORE, "-o");
    sg_file_uses_add(uses, journal, SG_FILE_WRITTEN, "-o");
}

static void on_progress(void *data, const SgCrawlProgress *progress) {
    (void)data;
    g_autofree char *time_left = sg_describe_time_left(progress->time_left);
    sg_show_progress("%u pages, %u queued, %u errors, %.0f pages/s%s%s  %s", progress->pages,
                     progress->queued, progress->errors, progress->rate, time_left ? ", " : "",
                     time_left ? time_left : "", progress->url);
}

SgSite *sg_crawl_run(const SgCrawlJob *job, char **sources, const char *store, GError **error) {
    SgCrawlObserver observer = {
        .progress = on_progress, .notice = sg_say_notice, .stop = sg_defer_interruption(true)};
    SgSite *site = sg_crawl_job_run(job, sources, store, &observer, error);
    sg_defer_interruption(false);
    return site;
}

SgSite *sg_crawl_run_and_save(const SgCrawlJob *job, char **sources, const char *store,
                              GError **error) {
    g_autoptr(SgSite) site = sg_crawl_run(job, sources, store, error);
    if (!site)
        return NULL;
    sg_show_progress("Writing %s", store);
    return sg_crawl_save(site, store, job->options.threads, error) ? g_steal_pointer(&site) : NULL;
}
