#include "app/monitor/round.h"

#include "api/collect/crawling.h"
#include "api/collect/page_stream.h"
#include "app/monitor/disk.h"
#include "app/monitor/match_changes.h"
#include "app/monitor/page_changes.h"
#include "app/monitor/page_text.h"
#include "base/error.h"
#include "base/option_names.h"
#include "crawl/record/journal.h"
#include "graph/store/reader.h"
#include "graph/store/writer.h"

#include <string.h>
#include <unistd.h>

enum { PROCESSOR_PATIENCE = 300 };

typedef struct {
    const SgRound *round;
    int64_t began;
    char *store;
    char *journal;
    SgHistory *history;
    SgPageSnapshot *snapshot;
    SgPageStream *stream;
    SgSite *previous;
    SgSite *site;
    char *outage; /* Why the site counts as down, or NULL. */
} Visit;

static void visit_clear(Visit *visit) {
    unlink(visit->journal);
    g_clear_pointer(&visit->site, sg_site_free);
    g_clear_pointer(&visit->previous, sg_site_free);
    g_clear_pointer(&visit->snapshot, sg_snapshot_free);
}

static void warn(const SgRound *round, const char *message) {
    g_autofree char *line = g_strdup_printf("%s: %s", round->site->name, message);
    round->notice(round->data, line);
}

/* The crawl would say the same every time. */
static void on_notice(void *data, const char *message) {
    const Visit *visit = data;
    if (visit->snapshot->round == 1)
        warn(visit->round, message);
}

static void on_page(void *data, const SgUrlRecord *record, const SgResponse *response) {
    const Visit *visit = data;
    ++*visit->round->pages;
    if (visit->stream)
        sg_page_stream_add(visit->stream, record, response);
}

/* A processor that fails must not keep the analyst from the events. */
static void start_processor(Visit *visit) {
    const SgRound *round = visit->round;
    SgChildOptions options = {round->site->on_page, round->config->folder,
                              .patience = PROCESSOR_PATIENCE, .stop = round->stop};
    g_autoptr(GError) error = NULL;
    if (options.words && !(visit->stream = sg_page_stream_new(&options, round->site->name, &error)))
        warn(round, error->message);
}

static void finish_processor(Visit *visit) {
    g_autoptr(GError) error = NULL;
    if (visit->stream && !sg_page_stream_finish(visit->stream, &error))
        warn(visit->round, error->message);
}

/* A store that is missing or damaged only means that every page is downloaded. */
static SgSite *open_previous(const char *store, unsigned threads) {
    g_autoptr(SgSite) site = sg_store_open(store, threads, NULL);
    return site && sg_site_urls(site, NULL) && sg_site_links(site, NULL) ? g_steal_pointer(&site)
                                                                         : NULL;
}

/* Whether the crawl failed for a cause on this side, which is no outage of the site. */
static bool is_own_fault(const GError *fault) {
    return fault->domain == SG_ERROR &&
           (fault->code == SG_ERROR_USAGE || fault->code == SG_ERROR_FILE ||
            fault->code == SG_ERROR_BUSY || fault->code == SG_ERROR_UNFINISHED_CRAWL);
}

static bool crawl(Visit *visit, GError **error) {
    const SgRound *round = visit->round;
    SgCrawlOptions options = round->site->crawl;
    g_auto(GStrv) listed = sg_snapshot_urls(visit->snapshot);
    options.listed_urls = listed;
    options.previous = visit->previous = open_previous(visit->store, options.threads);
    options.restart = true;
    options.now = round->now;

    SgCrawlObserver observer = {
        .notice = on_notice, .page = on_page, .data = visit, .stop = round->stop};
    SgCrawlEnd end = SG_CRAWL_FINISHED;
    g_autoptr(GError) fault = NULL;
    visit->site = sg_crawl(&options, visit->journal, &observer, &end, &fault);
    if (*round->stop) {
        sg_fail_as(error, SG_ERROR_INTERRUPTED, "interrupted");
        return false;
    }
    if (fault && is_own_fault(fault))
        return sg_fail(error, "%s", fault->message);
    if (fault || end == SG_CRAWL_LOST_SITE)
        visit->outage = sg_options_as_flags(fault ? fault->message : visit->site->info.incomplete);
    return true;
}

static bool read_pages(Visit *visit, GError **error) {
    const SgRound *round = visit->round;
    g_autoptr(GError) warning = NULL;
    if (!sg_snapshot_compare(visit->snapshot, visit->site, error) ||
        !sg_snapshot_read(visit->snapshot, visit->site, round->site->crawl.threads, &warning,
                          error)) {
        unlink(visit->store); /* Or the next crawl would take the damage from it again. */
        return false;
    }
    if (warning)
        warn(round, warning->message);
    g_auto(GStrv) missing = sg_languages_warnings(round->rules->languages);
    for (char **message = missing; visit->snapshot->round == 1 && *message; message++)
        warn(round, *message);
    return true;
}

static bool is_same_url(const SgUrlRecord *now, const SgUrlRecord *before) {
    uint8_t changed_flags = now->flags ^ before->flags;
    return (now->kind != SG_URL_PAGE || now->flags & SG_URL_UNCHANGED) &&
           !(changed_flags & ~(SG_URL_UNCHANGED | SG_URL_LISTED)) && now->kind == before->kind &&
           now->status == before->status && now->redirect == before->redirect &&
           g_str_equal(now->url, before->url);
}

static bool is_stored_already(const SgSite *site, const SgSite *previous) {
    if (!previous || previous->url_count != site->url_count ||
        previous->info.parser_version != site->info.parser_version ||
        !g_str_equal(previous->info.settings, site->info.settings))
        return false;
    for (uint32_t url = 0; url < site->url_count; url++)
        if (!is_same_url(&site->urls[url], &previous->urls[url]))
            return false;
    return true;
}

static void record_availability(const Visit *visit) {
    const SgWatchedSite *site = visit->round->site;
    bool is_down = visit->outage;
    bool was_down =
        sg_history_run(visit->history, "SELECT is_down FROM sites WHERE name = ?", "t", site->name);
    if (is_down != was_down)
        sg_event_record(visit->history, site->name, visit->round->now,
                        &(SgEvent){is_down ? SG_SITE_DOWN : SG_SITE_UP, (const char *[]){site->url},
                                   1, .text = visit->outage});
}

static void record_changes(const Visit *visit) {
    SgPageSnapshot *snapshot = visit->snapshot;
    const SgSite *site = visit->site;
    sg_record_page_changes(snapshot);
    sg_snapshot_save(snapshot, site);
    sg_record_match_changes(snapshot);
    sg_snapshot_remove_lost(snapshot);
    g_autofree char *scope = sg_snapshot_scope(site);
    int64_t internal = 0;
    for (uint32_t url = 0; url < site->url_count; url++)
        internal += site->urls[url].kind != SG_URL_EXTERNAL;
    sg_history_run(visit->history,
                   "UPDATE sites SET urls = ?, pages = ?, settings = ?, round = ? WHERE name = ?",
                   "iitit", internal, (int64_t)sg_site_page_count(site), scope, snapshot->round,
                   snapshot->name);
}

static bool record(const Visit *visit, GError **error) {
    SgHistory *history = visit->history;
    const char *name = visit->round->site->name;
    sg_database_run(&history->database, "BEGIN IMMEDIATE");
    sg_history_run(history, "INSERT OR IGNORE INTO sites (name) VALUES (?)", "t", name);
    record_availability(visit);
    if (!visit->outage)
        record_changes(visit);
    int64_t milliseconds = (g_get_monotonic_time() - visit->began) / 1000;
    sg_history_run(
        history, "UPDATE sites SET start = ?, duration = ?, is_down = ?, note = ? WHERE name = ?",
        "iritt", visit->round->now, (double)milliseconds / 1000, (int64_t)(visit->outage != NULL),
        visit->outage ? visit->outage : visit->site->info.incomplete, name);
    sg_database_run(&history->database, "COMMIT");
    return sg_history_check(history, error);
}

static bool visit_site(Visit *visit, GError **error) {
    if (!crawl(visit, error) || (!visit->outage && !read_pages(visit, error)))
        return false;
    bool needs_store = !visit->outage && !is_stored_already(visit->site, visit->previous);
    /* Most rounds only note their time, which is not worth waiting for the disk. */
    if (!needs_store && !visit->outage)
        sg_database_run(&visit->history->database, "PRAGMA synchronous = NORMAL");
    return (!needs_store ||
            sg_store_save(visit->site, visit->store, visit->round->site->crawl.threads, error)) &&
           record(visit, error);
}

bool sg_round_run(const SgRound *round, GError **error) {
    g_autoptr(SgHistory) history = sg_history_open(round->config->state, true, error);
    if (!history)
        return false;
    g_autofree char *store = sg_watch_store_path(round->config, round->site->name);
    g_autofree char *journal = sg_journal_path(store);
    Visit visit = {
        round,   g_get_monotonic_time(),
        store,   journal,
        history, .snapshot = sg_snapshot_new(history, round->site->name, round->rules, round->now)};
    start_processor(&visit);
    bool is_recorded = visit_site(&visit, error);
    visit_clear(&visit);
    g_free(visit.outage);
    g_autoptr(GError) warning = NULL;
    if (is_recorded) {
        round->recorded(round->data);
        if (!sg_disk_trim(round->config, history, &warning))
            warn(round, warning->message);
    }
    finish_processor(&visit);
    return is_recorded;
}
