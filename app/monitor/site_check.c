#include "app/monitor/site_check.h"

#include "api/collect/crawling.h"
#include "api/collect/page_stream.h"
#include "app/monitor/match_changes.h"
#include "app/monitor/notices.h"
#include "app/monitor/page_changes.h"
#include "app/monitor/page_text.h"
#include "app/monitor/reminders.h"
#include "app/monitor/state_folder.h"
#include "base/error.h"
#include "base/option_names.h"
#include "base/strv.h"
#include "crawl/record/journal.h"
#include "graph/documents.h"
#include "graph/store/reader.h"
#include "graph/store/writer.h"

#include <string.h>
#include <unistd.h>

enum { ON_PAGE_TIMEOUT = 300 };

typedef struct {
    const SgSiteCheck *check;
    int64_t began;
    char *store;
    char *journal;
    SgHistory *history;
    SgPageSnapshot *snapshot;
    SgPageStream *stream;
    SgSite *previous;
    SgSite *site;
    GArray *notices; /* Of a topic. */
    char **warnings; /* Of the crawl. */
    char *outage;    /* Why the site counts as down, or NULL. */
} CheckRun;

static void check_run_clear(CheckRun *run) {
    unlink(run->journal);
    g_clear_pointer(&run->site, sg_site_free);
    g_clear_pointer(&run->previous, sg_site_free);
    g_clear_pointer(&run->snapshot, sg_snapshot_free);
    g_clear_pointer(&run->notices, g_array_unref);
    g_clear_pointer(&run->warnings, g_strfreev);
}

static void warn(const SgSiteCheck *check, const char *message) {
    g_autofree char *line = g_strdup_printf("%s: %s", check->site->name, message);
    check->notice(check->data, line);
}

/* Only the first check passes warnings on, since each later one would repeat them. */
static void on_notice(void *data, const char *message) {
    CheckRun *run = data;
    sg_strv_take(&run->warnings, g_strdup(message));
    if (run->snapshot->round == 1)
        warn(run->check, message);
}

static void on_page(void *data, const SgUrlRecord *record, const SgResponse *response) {
    const CheckRun *run = data;
    ++*run->check->pages;
    if (run->stream)
        sg_page_stream_add(run->stream, record, response);
}

/* If the user's program fails, that is only a warning, so that the events are still recorded. */
static void start_on_page(CheckRun *run) {
    const SgSiteCheck *check = run->check;
    SgChildOptions options = {check->site->on_page, check->config->folder,
                              .timeout = ON_PAGE_TIMEOUT, .stop = check->stop};
    g_autoptr(GError) error = NULL;
    if (options.words && !(run->stream = sg_page_stream_new(&options, check->site->name, &error)))
        warn(check, error->message);
}

static void finish_on_page(CheckRun *run) {
    g_autoptr(GError) error = NULL;
    if (run->stream && !sg_page_stream_finish(run->stream, &error))
        warn(run->check, error->message);
}

/* A store that is missing or damaged only means that every page is downloaded. */
static SgSite *open_previous(const char *store, unsigned threads) {
    g_autoptr(SgSite) site = sg_store_open(store, threads, NULL);
    return site && sg_site_urls(site, NULL) && sg_site_links(site, NULL) ? g_steal_pointer(&site)
                                                                         : NULL;
}

/* Whether the crawl failed for a local cause, such as a full disk, and not because the site is
 * down. */
static bool is_local_error(const GError *failure) {
    return failure->domain == SG_ERROR &&
           (failure->code == SG_ERROR_USAGE || failure->code == SG_ERROR_FILE ||
            failure->code == SG_ERROR_BUSY || failure->code == SG_ERROR_UNFINISHED_CRAWL);
}

static SgCrawlOptions crawl_options_of(const SgSiteCheck *check) {
    SgCrawlOptions options = check->site->crawl;
    options.focus.language = check->site->text.language;
    options.restart = true;
    options.no_resources = true;
    options.now = check->now;
    return options;
}

static bool crawl(CheckRun *run, GError **error) {
    const SgSiteCheck *check = run->check;
    SgCrawlOptions options = crawl_options_of(check);
    g_auto(GStrv) listed = sg_snapshot_urls(run->snapshot);
    options.listed_urls = listed;
    /* Against the pages of other addresses, the site could look like a placeholder. */
    options.previous = run->snapshot->is_narrowed ? NULL : run->previous;

    SgCrawlObserver observer = {
        .notice = on_notice, .page = on_page, .data = run, .stop = check->stop};
    SgCrawlEnd end = SG_CRAWL_FINISHED;
    g_autoptr(GError) failure = NULL;
    run->site = sg_crawl(&options, run->journal, &observer, &end, &failure);
    if (*check->stop) {
        sg_fail_as(error, SG_ERROR_INTERRUPTED, "interrupted");
        return false;
    }
    if (failure && is_local_error(failure))
        return sg_fail(error, "%s", failure->message);
    if (failure || end == SG_CRAWL_LOST_SITE)
        run->outage = sg_options_as_flags(failure ? failure->message : run->site->info.incomplete);
    return true;
}

static bool read_notices(CheckRun *run, GError **error) {
    SgCrawlOptions options = crawl_options_of(run->check);
    run->notices = sg_notices_find(run->site, &options, error);
    return run->notices;
}

static bool read_pages(CheckRun *run, GError **error) {
    const SgSiteCheck *check = run->check;
    g_autoptr(GError) warning = NULL;
    if (!sg_snapshot_compare(run->snapshot, run->site, run->previous, error) ||
        !sg_snapshot_read(run->snapshot, run->site, check->site->crawl.threads, &warning, error)) {
        unlink(run->store); /* Otherwise the next crawl would reuse its damaged sources. */
        return false;
    }
    if (warning) {
        g_autofree char *message =
            g_strconcat(warning->message, "; until then it is left out on such pages", NULL);
        warn(check, message);
    }
    g_auto(GStrv) missing = sg_languages_warnings(check->rules->languages);
    for (char **message = missing; run->snapshot->round == 1 && *message; message++)
        warn(check, *message);
    return true;
}

static bool is_same_url(const SgUrlRecord *now, const SgUrlRecord *before) {
    int changed_flags = now->flags ^ before->flags;
    return (!sg_is_watched_url(now) || now->flags & SG_URL_UNCHANGED) &&
           !(changed_flags & ~(SG_URL_UNCHANGED | SG_URL_LISTED | SG_URL_ALTERNATE)) &&
           now->kind == before->kind && now->status == before->status &&
           now->redirect == before->redirect && g_str_equal(now->url, before->url);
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

static void record_availability(const CheckRun *run) {
    const SgWatchedSite *site = run->check->site;
    bool is_down = run->outage;
    bool was_down =
        sg_history_run(run->history, "SELECT is_down FROM sites WHERE name = ?", "t", site->name);
    if (is_down != was_down)
        sg_event_batch_add(run->snapshot->events, &(SgEvent){is_down ? SG_SITE_DOWN : SG_SITE_UP,
                                                             .urls = (const char *[]){site->url},
                                                             .url_count = 1, .text = run->outage});
}

static void record_changes(const CheckRun *run) {
    SgPageSnapshot *snapshot = run->snapshot;
    const SgSite *site = run->site;
    if (run->notices) {
        sg_notices_save(run->notices, run->history, snapshot->name, snapshot->time,
                        snapshot->events);
    } else {
        sg_record_page_changes(snapshot);
        sg_snapshot_save(snapshot);
        sg_record_match_changes(snapshot);
        sg_snapshot_remove_absent(snapshot);
    }
    g_autofree char *scope = sg_snapshot_scope(site);
    int64_t internal = 0;
    for (uint32_t url = 0; url < site->url_count; url++)
        internal += site->urls[url].kind != SG_URL_EXTERNAL;
    sg_history_run(run->history,
                   "UPDATE sites SET urls = ?, pages = ?, settings = ?, round = ?, addresses = ?,"
                   " reader = ? WHERE name = ?",
                   "iitiiit", internal, (int64_t)sg_site_page_count(site), scope, snapshot->round,
                   sg_addresses_digest(run->check->site), (int64_t)SG_READER_VERSION,
                   snapshot->name);
}

/* What the status says of the check, as a new string; or NULL. A topic is up though some of its
 * sites or engines fail, so it shows all warnings. */
static char *describe_gaps(const CheckRun *run) {
    if (run->outage)
        return g_strdup(run->outage);
    const char *incomplete = run->site->info.incomplete;
    g_autofree char *missed = run->notices && run->warnings
                                  ? g_strjoinv("; ", run->warnings)
                                  : sg_describe_unread_documents(run->site);
    g_autofree char *spelled = missed ? sg_options_as_flags(missed) : NULL;
    return incomplete && spelled ? g_strconcat(incomplete, "; ", spelled, NULL)
                                 : g_strdup(incomplete ? incomplete : spelled);
}

static bool record(const CheckRun *run, GError **error) {
    SgHistory *history = run->history;
    const SgSiteCheck *check = run->check;
    const char *name = check->site->name;
    SgEventBatch *events = run->snapshot->events;
    sg_database_run(&history->database, "BEGIN IMMEDIATE");
    sg_history_run(history, "INSERT OR IGNORE INTO sites (name) VALUES (?)", "t", name);
    record_availability(run);
    if (!run->outage)
        record_changes(run);
    sg_add_reminders(run->snapshot->is_upgrade ? NULL : events, history, check->site, check->now);
    sg_event_batch_record(events, history, name, check->now);
    g_autofree char *note = describe_gaps(run);
    int64_t milliseconds = (g_get_monotonic_time() - run->began) / 1000;
    sg_history_run(history,
                   "UPDATE sites SET start = ?, duration = ?, is_down = ?, note = ?, digest = ? "
                   "WHERE name = ?",
                   "iritit", check->now, (double)milliseconds / 1000,
                   (int64_t)(run->outage != NULL), note,
                   sg_settings_digest(check->site, check->rules), name);
    sg_database_run(&history->database, "COMMIT");
    return sg_history_check(history, error);
}

/* Reads the last crawl again as this version reads pages, so that the next crawl differs from the
 * history only where the site has changed. If that fails, its unchanged pages still give no event.
 */
static void upgrade_history(CheckRun *run) {
    const SgSiteCheck *check = run->check;
    g_autoptr(SgPageSnapshot) snapshot =
        sg_snapshot_new(run->history, check->site, check->rules, check->now);
    snapshot->round--;
    if (!sg_snapshot_compare_for_upgrade(snapshot, run->previous, NULL) ||
        !sg_snapshot_read(snapshot, run->previous, check->site->crawl.threads, NULL, NULL))
        return;
    sg_database_run(&run->history->database, "BEGIN IMMEDIATE");
    sg_snapshot_save(snapshot);
    sg_record_match_changes(snapshot);
    sg_database_run(&run->history->database, "COMMIT");
    sg_snapshot_free(run->snapshot);
    run->snapshot = sg_snapshot_new(run->history, check->site, check->rules, check->now);
}

static bool crawl_and_record(CheckRun *run, GError **error) {
    bool is_topic = sg_is_topic(run->check->site);
    run->previous = open_previous(run->store, run->check->site->crawl.threads);
    if (run->previous && run->snapshot->is_upgrade)
        upgrade_history(run);
    if (!crawl(run, error) || (!run->outage && !(is_topic ? read_notices : read_pages)(run, error)))
        return false;
    bool needs_store = !run->outage && !is_stored_already(run->site, run->previous);
    /* Most checks record only their time, which is not worth an fsync. */
    if (!needs_store && !run->outage)
        sg_database_run(&run->history->database, "PRAGMA synchronous = NORMAL");
    return (!needs_store ||
            sg_store_save(run->site, run->store, run->check->site->crawl.threads, error)) &&
           record(run, error);
}

bool sg_site_check_run(const SgSiteCheck *check, GError **error) {
    g_autoptr(SgHistory) history = sg_history_open(check->config->state, true, error);
    if (!history)
        return false;
    g_autofree char *store = sg_watch_store_path(check->config, check->site->name);
    g_autofree char *journal = sg_journal_path(store);
    CheckRun run = {
        check,   g_get_monotonic_time(),
        store,   journal,
        history, .snapshot = sg_snapshot_new(history, check->site, check->rules, check->now)};
    start_on_page(&run);
    bool is_recorded = crawl_and_record(&run, error);
    check_run_clear(&run);
    g_free(run.outage);
    g_autoptr(GError) warning = NULL;
    if (is_recorded) {
        check->recorded(check->data);
        if (!sg_state_folder_trim(check->config, history, &warning))
            warn(check, warning->message);
    }
    finish_on_page(&run);
    return is_recorded;
}
