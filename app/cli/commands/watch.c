#include "api/search/notice_columns.h"
#include "app/cli/command.h"
#include "app/cli/tables.h"
#include "app/cli/terminal.h"
#include "app/monitor/watcher.h"
#include "base/error.h"
#include "base/output.h"
#include "viz/wording.h"

#include <errno.h>

typedef struct {
    SgTableOptions table;
    bool once;
    bool status;
    bool results;
    bool summary;
    bool events;
    bool has_shown;
} Settings;

#define FLAG(name, help) SG_OPTION(Settings, name, #name, NULL, flag, help)

static const SgOption watch_options[] = {
    FLAG(once, "Crawl every site now, print the events, and exit"),
    FLAG(status, "Show each site's last crawl"),
    FLAG(results, "Show the current matches"),
    FLAG(summary, "Show the matches, pages and changes of each pattern"),
    FLAG(events, "Show the history of events"),
    {0},
};

static const SgOptionGroup watch_group = {.title = "Watching", .options = watch_options};

/* What fits a terminal. Programs get every column. */
static const char *const status_columns[] = {"site", "state",   "last_start", "duration", "every",
                                             "urls", "matches", "note",       NULL};
static const char *const result_columns[] = {"found", "changes", "pattern", "url", "text", NULL};
static const char *const event_columns[] = {"time", "kind",     "site",  "url", "pattern",
                                            "text", "old_text", "pages", NULL};

static bool show(const SgTable *table, const Settings *settings, const char *const *default_columns,
                 GError **error) {
    if (!table)
        return false;
    g_auto(GStrv) columns = default_columns && sg_table_is_for_humans(&settings->table)
                                ? sg_with_notice_columns(default_columns, table)
                                : NULL;
    return sg_table_show(table, &settings->table, (const char *const *)columns, error);
}

static bool show_history(const SgWatchConfig *config, const Settings *settings, GError **error) {
    sg_show_progress("Reading the history");
    g_autoptr(SgTable) table = NULL;
    if (settings->status) {
        table = sg_watch_status(config, g_get_real_time() / G_USEC_PER_SEC, error);
        return show(table, settings, status_columns, error);
    }
    if (settings->summary)
        return show(table = sg_watch_pattern_summary(config, error), settings, NULL, error);
    if (settings->results)
        return show(table = sg_watch_results(config, error), settings, result_columns, error);
    table = sg_watch_events(config, &(SgEventFilter){0}, error);
    return show(table, settings, event_columns, error);
}

static bool print_events(const SgTable *events, void *data, GError **error) {
    Settings *settings = data;
    settings->has_shown = true;
    return show(events, settings, event_columns, error) &&
           (sg_stream_flush(stdout) || errno == EPIPE ||
            sg_fail_errno(error, "write", "the standard output"));
}

/* Cron mails any output, so an empty table is printed only as CSV or JSON, or to a file. */
static bool print_no_events(const SgWatchConfig *config, Settings *settings, GError **error) {
    if (settings->has_shown || sg_table_is_for_humans(&settings->table))
        return true;
    g_autoptr(SgTable) none = sg_watch_events(config, &(SgEventFilter){.after = INT64_MAX}, error);
    return show(none, settings, NULL, error);
}

static bool watch_once(SgWatcher *watcher, const SgWatchConfig *config, Settings *settings,
                       GError **error) {
    g_autoptr(GError) failure = NULL;
    sg_watcher_make_due(watcher, NULL);
    sg_watcher_crawl_due(watcher, &failure);
    bool is_shown = sg_watcher_show_events(watcher, print_events, settings, error) &&
                    print_no_events(config, settings, error);
    sg_show_progress("Delivering the events");
    sg_watcher_deliver(watcher);
    if (is_shown && failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return is_shown && !*error;
}

static bool watch_until_stopped(SgWatcher *watcher, Settings *settings, const atomic_bool *stop,
                                GError **error) {
    sg_watcher_start(watcher);
    while (sg_watcher_show_events(watcher, print_events, settings, error) && !*stop)
        g_usleep(G_USEC_PER_SEC / 4);
    return !*error;
}

static void on_progress(void *data, unsigned sites_left, unsigned pages) {
    (void)data;
    sg_show_progress("Crawling: %s left, %s", sg_counted(sites_left, "site").text,
                     sg_counted(pages, "page").text);
}

static bool watch(const SgWatchConfig *config, Settings *settings, GError **error) {
    if (config->sites->len == 0)
        return sg_fail(error, "%s names no site; add [site NAME] and a line 'url = ...'",
                       config->path);
    if (settings->table.output && !settings->once)
        return sg_fail_usage(error, "-o is for --once, --status, --results, --summary or --events");
    SgWatcherHooks hooks = {
        .notice = sg_say_notice, .progress = on_progress, .stop = sg_defer_interruption(true)};
    g_autoptr(SgWatcher) watcher = sg_watcher_open(config->path, &hooks, error);
    if (!watcher || !sg_watcher_show_events(watcher, NULL, NULL, error))
        return false;
    return settings->once ? watch_once(watcher, config, settings, error)
                          : watch_until_stopped(watcher, settings, hooks.stop, error);
}

static SgExitStatus run(void *data, char **arguments, GError **error) {
    Settings *settings = data;
    int tables = settings->status + (settings->results || settings->summary) + settings->events;
    if (tables + settings->once > 1) {
        sg_fail_usage(error, "choose one of --once, --status, --results, --summary and --events");
        return SG_EXIT_USAGE;
    }
    g_autoptr(SgWatchConfig) config = sg_watch_config_read(arguments[0], error);
    return config &&
                   (tables ? show_history(config, settings, error) : watch(config, settings, error))
               ? SG_EXIT_DONE
               : SG_EXIT_FAILED;
}

/* An error in the configuration is reported later, when the command runs. */
static void list_files(const char *output, char **arguments, SgFileUses *uses) {
    sg_file_uses_add(uses, output, SG_FILE_WRITTEN, "-o");
    g_autoptr(SgWatchConfig) config = sg_watch_config_read(arguments[0], NULL);
    for (size_t i = 0; config && i < config->ini->len; i++) {
        const SgIniLine *line = sg_ini_at(config->ini, i);
        if (!line->key)
            continue;
        g_autofree char *value = sg_ini_value(line);
        g_autofree char *path = sg_watch_resolve_path(config, value + (*value == '@'));
        sg_file_uses_add(uses, path, SG_FILE_READ, line->key);
    }
}

const SgCommand sg_watch_command = {
    .name = "watch",
    .usage = "CONFIG",
    .summary = "Crawl sites on a schedule, and report new and changed matches",
    .details = "It runs until it is stopped. CONFIG is a file such as:\n\n"
               "    [monitor]\n"
               "    patterns = patterns.txt\n"
               "    every = 30m\n\n"
               "    [site foundry]\n"
               "    url = https://example.org/\n\n"
               "For example: sitegraph watch watch.ini --once",
    .topic = SG_TOPIC_SEARCH,
    .min_arguments = 1,
    .max_arguments = 1,
    .settings_size = sizeof(Settings),
    .groups = {{&watch_group, 0},
               {&sg_table_group, offsetof(Settings, table)},
               {&sg_table_output_group, offsetof(Settings, table)}},
    .list_files = list_files,
    .run = run,
};
