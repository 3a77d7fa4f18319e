#include "app/cli/crawl_run.h"

#include "api/collect/crawling.h"
#include "api/collect/page_stream.h"
#include "app/cli/terminal.h"
#include "base/error.h"
#include "base/output.h"
#include "crawl/record/journal.h"
#include "graph/store/reader.h"

#include <stdio.h>

#define OPTION(...) SG_OPTION(SgCrawlSettings, __VA_ARGS__)

static const SgOption run_options[] = {
    OPTION(previous, "previous", "STORE", path,
           "Download only the pages that have changed since this crawl", .is_old_store = true),
    OPTION(log, "log", "FILE", path, "Write a line for each URL", .is_output = true),
    OPTION(on_page, "on-page", "COMMAND", command,
           "Send each page to this program as a line of JSON"),
    {0},
};

const SgOptionGroup sg_crawl_run_group = {.title = "Crawling", .options = run_options};

/* Opened with the first line, so that a crawl which is refused leaves the earlier log alone. */
typedef struct {
    const char *path;
    const char *mode;
    FILE *stream;
} Log;

typedef struct {
    Log log;
    SgPageStream *pages;
} Run;

static void on_progress(void *data, const SgCrawlProgress *progress) {
    const Log *log = &((Run *)data)->log;
    if (log->stream)
        fflush(log->stream);
    sg_show_progress("%u pages, %u queued, %u errors, %.0f pages/s  %s", progress->pages,
                     progress->queued, progress->errors, progress->rate, progress->url);
}

static void on_notice(void *data, const char *message) {
    (void)data;
    sg_say("%s", message);
}

static void on_url(void *data, const SgUrlRecord *record, int64_t milliseconds) {
    Log *log = &((Run *)data)->log;
    if (!log->stream && !(log->stream = fopen(log->path, log->mode)))
        return;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format_iso8601(now);
    g_autofree char *reason = g_strdelimit(g_strdup(record->reason), "\t\r\n\x1B", ' ');
    fprintf(log->stream, "%s\t%s\t", time, sg_url_kind_names[record->kind]);
    if (milliseconds < 0)
        fputs("-\t-\t-", log->stream);
    else
        fprintf(log->stream, "%u\t%" G_GINT64_FORMAT " ms\t%" G_GUINT64_FORMAT " B", record->status,
                milliseconds, record->size);
    fprintf(log->stream, "\t%s\t%s\n", record->url, reason);
}

static void on_page(void *data, const SgUrlRecord *record, const SgResponse *response) {
    sg_page_stream_add(((Run *)data)->pages, record, response);
}

static bool can_append(const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    FILE *stream = g_mkdir_with_parents(folder, 0777) == 0 ? fopen(path, "ae") : NULL;
    return (stream && fclose(stream) == 0) || sg_fail_errno(error, "write", path);
}

/* The crawl is worth more than its log, so this only warns. */
static void close_log(const Log *log) {
    if (!log->stream)
        return;
    g_autoptr(GError) error = NULL;
    if (!sg_stream_flush(log->stream) && !sg_fail_errno(&error, "write all of", log->path))
        sg_say("%s", error->message);
    (void)fclose(log->stream);
}

/* Likewise. */
static void close_pages(SgPageStream *pages) {
    g_autoptr(GError) error = NULL;
    if (pages && !sg_page_stream_finish(pages, &error))
        sg_say("%s", error->message);
}

void sg_crawl_list_files(const char *store, char **sources, SgFileUses *uses) {
    (void)sources;
    g_autofree char *partial = sg_partial_store_path(store);
    g_autofree char *journal = sg_journal_path(store);
    sg_file_uses_add(uses, store, SG_FILE_NEW_STORE, "-o");
    sg_file_uses_add(uses, partial, SG_FILE_NEW_STORE, "-o");
    sg_file_uses_add(uses, journal, SG_FILE_WRITTEN, "-o");
}

/* A damaged store only costs the downloads that it would have saved. A wrong name is an error. */
static bool open_previous(const SgCrawlSettings *settings, SgSite **previous, GError **error) {
    g_autoptr(GError) failure = NULL;
    *previous = sg_store_open(settings->previous, settings->options.threads, &failure);
    if (failure && !sg_is_hdf5_file(settings->previous)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    if (failure)
        sg_say("%s cannot be read as a store, so every page is downloaded", settings->previous);
    return true;
}

SgSite *sg_crawl_run(const SgCrawlSettings *settings, char **sources, const char *store,
                     GError **error) {
    SgCrawlOptions options = settings->options;
    options.sources = sources;
    options.now = g_get_real_time() / G_USEC_PER_SEC;
    g_autoptr(SgSite) previous = NULL;
    if ((settings->previous && !open_previous(settings, &previous, error)) ||
        (settings->log && !can_append(settings->log, error)))
        return NULL;
    options.previous = previous;

    Run run = {{settings->log, options.resume ? "ae" : "we", NULL}, NULL};
    SgChildOptions processor = {settings->on_page, .keeps_output = true,
                                .stop = sg_defer_interruption(false)};
    if (processor.words && !(run.pages = sg_page_stream_new(&processor, NULL, error)))
        return NULL;
    SgCrawlObserver observer = {
        .progress = on_progress,
        .notice = on_notice,
        .url = run.log.path ? on_url : NULL,
        .page = run.pages ? on_page : NULL,
        .data = &run,
        .stop = sg_defer_interruption(true),
    };
    SgSite *site = sg_crawl_for_store(&options, store, &observer, error);
    close_pages(run.pages);
    sg_defer_interruption(false);
    close_log(&run.log);
    return site;
}
