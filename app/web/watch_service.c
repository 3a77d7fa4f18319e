#include "app/web/watch_service.h"

#include "app/monitor/watcher.h"
#include "app/web/messages.h"
#include "app/web/priority.h"
#include "app/web/served_folder.h"
#include "app/web/table_reply.h"
#include "app/web/watch_config.h"
#include "base/error.h"
#include "base/option_names.h"

#include <string.h>
#include <unistd.h>

enum { MAX_EVENTS = 5000 };

struct SgWatchService {
    const char *root;
    char *marker_file; /* A file that exists unless the watcher is paused. */
    GMutex switch_lock;
    GMutex mutex; /* For the rest. It is never held for long, as `switch_lock` is. */
    SgWatcher *watcher;
    char *notice;
};

/* The user knows a pattern by its name, and not by its file and line. */
static char *for_the_page(const SgWatchService *service, const char *message) {
    g_autofree char *worded = sg_web_message(service->root, message);
    g_autoptr(GRegex) origin = g_regex_new("[^:]*:\\d+:(?= pattern ')", 0, 0, NULL);
    return g_regex_replace_literal(origin, worded, -1, 0, "", 0, NULL);
}

static void on_notice(void *data, const char *message) {
    SgWatchService *service = data;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&service->mutex);
    g_free(service->notice);
    service->notice = message ? for_the_page(service, message) : NULL;
}

static void clear_notice(void *service) {
    on_notice(service, NULL);
}

static SgWatcher *swap_watcher(SgWatchService *service, SgWatcher *watcher) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&service->mutex);
    SgWatcher *earlier = service->watcher;
    service->watcher = watcher;
    return earlier;
}

/* On a thread of its own, whose low priority the watcher's threads inherit. */
static void *start_at_low_priority(void *watcher) {
    sg_lower_thread_priority();
    sg_watcher_start(watcher);
    return NULL;
}

bool sg_watch_service_start(SgWatchService *service, bool checks_now, GError **error) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&service->switch_lock);
    clear_notice(service);
    if (!service->watcher) {
        g_autoptr(SgWatchConfig) config = sg_web_watch_config(service->root, error);
        SgWatcherHooks hooks = {.notice = on_notice, .recovered = clear_notice, .data = service};
        SgWatcher *watcher = config ? sg_watcher_open(config->path, &hooks, error) : NULL;
        if (!watcher)
            return false;
        g_thread_join(g_thread_new("start", start_at_low_priority, watcher));
        swap_watcher(service, watcher);
        int marker_file = sg_open_exclusively(service->marker_file, false);
        if (marker_file >= 0)
            close(marker_file);
    }
    if (checks_now)
        sg_watcher_make_due(service->watcher, NULL);
    return true;
}

bool sg_watch_service_pause(SgWatchService *service) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&service->switch_lock);
    sg_watcher_free(swap_watcher(service, NULL));
    unlink(service->marker_file);
    return true;
}

/* A folder may come from someone else, so its commands wait until the user starts the watcher. */
SgWatchService *sg_watch_service_new(const char *root) {
    SgWatchService *service = g_new0(SgWatchService, 1);
    service->root = root;
    service->marker_file = g_build_filename(root, ".watching", NULL);
    g_autoptr(SgWatchConfig) config = sg_web_watch_config(root, NULL);
    g_autoptr(GError) error = NULL;
    if (config && sg_web_watch_runs_commands(config))
        on_notice(service, "watching runs the commands that " SG_WEB_WATCH_CONFIG " names");
    else if (config && g_file_test(service->marker_file, G_FILE_TEST_EXISTS) &&
             !sg_watch_service_start(service, false, &error))
        on_notice(service, error->message);
    return service;
}

void sg_watch_service_free(SgWatchService *service) {
    sg_watcher_free(service->watcher);
    g_free(service->marker_file);
    g_free(service->notice);
    g_free(service);
}

bool sg_watch_service_describe(SgWatchService *service, SgReply *reply, GError **error) {
    g_autoptr(SgWatchConfig) config = sg_web_watch_config(service->root, error);
    if (!config)
        return false;
    json_t *sites = json_array();
    for (guint i = 0; i < config->sites->len; i++) {
        const SgWatchedSite *site = config->sites->pdata[i];
        json_array_append_new(sites, json_pack("{so sb}", "name", sg_json_text(site->name),
                                               "is_topic", sg_is_topic(site)));
    }
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&service->mutex);
    return sg_reply_json(reply, json_pack("{sb so so}", "is_running", service->watcher != NULL,
                                          "notice", sg_json_text(service->notice), "sites", sites));
}

static SgTable *read_status(SgWatchService *service, const SgWatchConfig *config, GError **error) {
    SgTable *table = sg_watch_status(config, g_get_real_time() / G_USEC_PER_SEC, error);
    if (!table)
        return NULL;
    SgCell *stores = sg_table_add(table, "store", SG_TEXT);
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&service->mutex);
    for (size_t row = 0; row < table->row_count; row++) {
        const char *site = sg_table_cells(table, "site")[row].text;
        g_autofree char *path = sg_watch_store_path(config, site);
        g_autofree char *plain = g_canonicalize_filename(path, NULL);
        stores[row].text = sg_table_keep(table, plain + strlen(service->root) + 1);
        SgCell *note = &sg_table_find(table, "note")->cells[row];
        g_autofree char *cause = note->text ? sg_flags_as_options(note->text) : NULL;
        g_autofree char *worded = cause ? for_the_page(service, cause) : NULL;
        note->text = worded ? sg_table_keep(table, worded) : NULL;
        if (!service->watcher)
            sg_table_find(table, "next_start")->cells[row].text = NULL;
        else if (sg_watcher_is_crawling(service->watcher, site))
            sg_table_find(table, "state")->cells[row].text = "checking";
    }
    return table;
}

static SgTable *read_table(SgWatchService *service, const SgWatchConfig *config,
                           const SgWebRequest *request, GError **error) {
    enum { STATUS, RESULTS, PATTERNS, EVENTS, PAGES };
    static const char *const names[] = {"status", "results", "patterns", "events", "pages", NULL};
    const char *what = sg_web_request_require(request, "what", error);
    uint32_t match = 0;
    uint32_t event = 0;
    if (!what || !sg_web_request_count(request, "match", &match, error) ||
        !sg_web_request_count(request, "event", &event, error))
        return NULL;
    switch (sg_choose("table", what, names, error)) {
    case STATUS:
        return read_status(service, config, error);
    case RESULTS:
        return sg_watch_results(config, error);
    case PATTERNS:
        return sg_watch_pattern_summary(config, error);
    case EVENTS:
        return sg_watch_events(config,
                               &(SgEventFilter){.match = match,
                                                .pattern = sg_web_request_text(request, "pattern"),
                                                .limit = MAX_EVENTS,
                                                .newest_first = true},
                               error);
    case PAGES:
        return sg_watch_pages(config, &(SgEventFilter){.id = event, .match = match}, error);
    default:
        return NULL;
    }
}

bool sg_watch_service_reply_table(SgWatchService *service, const SgWebRequest *request,
                                  SgReply *reply, GError **error) {
    g_autoptr(SgWatchConfig) config = sg_web_watch_config(service->root, error);
    g_autoptr(SgTable) table = config ? read_table(service, config, request, error) : NULL;
    if (!table)
        return false;
    bool is_cut = sg_table_find(table, "kind") && table->row_count == MAX_EVENTS;
    char *notes[] = {is_cut ? "only the latest events are listed here" : NULL, NULL};
    return sg_reply_table(reply, request, table, notes, error);
}
