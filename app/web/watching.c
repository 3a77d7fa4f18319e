#include "app/web/watching.h"

#include "app/monitor/watcher.h"
#include "app/web/folder.h"
#include "app/web/priority.h"
#include "app/web/table_reply.h"
#include "app/web/watch_config.h"
#include "base/error.h"

#include <string.h>
#include <unistd.h>

enum { MOST_EVENTS = 5000 };

struct SgWatching {
    const char *root;
    char *mark; /* A file that exists unless the watcher is paused. */
    GMutex switching;
    GMutex mutex; /* For the rest. It is never held for long, as `switching` is. */
    SgWatcher *watcher;
    char *notice;
};

static void on_notice(void *data, const char *message) {
    SgWatching *watching = data;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&watching->mutex);
    g_free(watching->notice);
    watching->notice = message ? sg_web_message(watching->root, message) : NULL;
}

static SgWatcher *swap_watcher(SgWatching *watching, SgWatcher *watcher) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&watching->mutex);
    SgWatcher *earlier = watching->watcher;
    watching->watcher = watcher;
    return earlier;
}

/* On a thread of its own, whose low priority the watcher's threads inherit. */
static void *start_gently(void *watcher) {
    sg_give_way_to_requests();
    sg_watcher_start(watcher);
    return NULL;
}

bool sg_watching_start(SgWatching *watching, bool hastens, GError **error) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&watching->switching);
    on_notice(watching, NULL);
    if (!watching->watcher) {
        g_autoptr(SgWatchConfig) config = sg_web_watch_config(watching->root, error);
        SgWatcherHooks hooks = {.notice = on_notice, .data = watching};
        SgWatcher *watcher = config ? sg_watcher_open(config->path, &hooks, error) : NULL;
        if (!watcher)
            return false;
        g_thread_join(g_thread_new("start", start_gently, watcher));
        swap_watcher(watching, watcher);
        int mark = sg_open_exclusively(watching->mark, false);
        if (mark >= 0)
            close(mark);
    }
    if (hastens)
        sg_watcher_hasten(watching->watcher, NULL);
    return true;
}

bool sg_watching_pause(SgWatching *watching) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&watching->switching);
    sg_watcher_free(swap_watcher(watching, NULL));
    unlink(watching->mark);
    return true;
}

/* A folder may come from someone else, so its commands wait until the user starts the watcher. */
SgWatching *sg_watching_new(const char *root) {
    SgWatching *watching = g_new0(SgWatching, 1);
    watching->root = root;
    watching->mark = g_build_filename(root, ".watching", NULL);
    g_autoptr(SgWatchConfig) config = sg_web_watch_config(root, NULL);
    g_autoptr(GError) error = NULL;
    if (config && sg_web_watch_runs_commands(config))
        on_notice(watching, "watching runs the commands that " SG_WEB_WATCH_CONFIG " names");
    else if (config && g_file_test(watching->mark, G_FILE_TEST_EXISTS) &&
             !sg_watching_start(watching, false, &error))
        on_notice(watching, error->message);
    return watching;
}

void sg_watching_free(SgWatching *watching) {
    sg_watcher_free(watching->watcher);
    g_free(watching->mark);
    g_free(watching->notice);
    g_free(watching);
}

bool sg_watching_describe(SgWatching *watching, SgReply *reply, GError **error) {
    g_autoptr(SgWatchConfig) config = sg_web_watch_config(watching->root, error);
    if (!config)
        return false;
    json_t *sites = json_array();
    for (guint i = 0; i < config->sites->len; i++)
        json_array_append_new(sites,
                              sg_json_text(((SgWatchedSite *)config->sites->pdata[i])->name));
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&watching->mutex);
    return sg_reply_json(reply,
                         json_pack("{sb so so}", "is_running", watching->watcher != NULL, "notice",
                                   sg_json_text(watching->notice), "sites", sites));
}

static SgTable *read_status(SgWatching *watching, const SgWatchConfig *config, GError **error) {
    SgTable *table = sg_watch_status(config, g_get_real_time() / G_USEC_PER_SEC, error);
    if (!table)
        return NULL;
    SgCell *stores = sg_table_add(table, "store", SG_TEXT);
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&watching->mutex);
    for (size_t row = 0; row < table->row_count; row++) {
        const char *site = sg_table_cells(table, "site")[row].text;
        g_autofree char *path = sg_watch_store_path(config, site);
        g_autofree char *plain = g_canonicalize_filename(path, NULL);
        stores[row].text = sg_table_keep(table, plain + strlen(watching->root) + 1);
        if (!watching->watcher)
            sg_table_find(table, "next_start")->cells[row].text = NULL;
        else if (sg_watcher_is_crawling(watching->watcher, site))
            sg_table_find(table, "state")->cells[row].text = "checking";
    }
    return table;
}

static SgTable *read_table(SgWatching *watching, const SgWatchConfig *config,
                           const SgWebRequest *request, GError **error) {
    enum { STATUS, RESULTS, PATTERNS, EVENTS };
    static const char *const names[] = {"status", "results", "patterns", "events", NULL};
    const char *what = sg_web_request_require(request, "what", error);
    uint32_t match = 0;
    if (!what || !sg_web_request_count(request, "match", &match, error))
        return NULL;
    switch (sg_choose("table", what, names, error)) {
    case STATUS:
        return read_status(watching, config, error);
    case RESULTS:
        return sg_watch_results(config, error);
    case PATTERNS:
        return sg_watch_pattern_summary(config, error);
    case EVENTS:
        return sg_watch_events(
            config, &(SgEventFilter){.match = match, .limit = MOST_EVENTS, .newest_first = true},
            error);
    default:
        return NULL;
    }
}

bool sg_watching_reply_table(SgWatching *watching, const SgWebRequest *request, SgReply *reply,
                             GError **error) {
    g_autoptr(SgWatchConfig) config = sg_web_watch_config(watching->root, error);
    g_autoptr(SgTable) table = config ? read_table(watching, config, request, error) : NULL;
    if (!table)
        return false;
    bool is_cut = sg_table_find(table, "kind") && table->row_count == MOST_EVENTS;
    char *notes[] = {is_cut ? "only the latest events are listed here" : NULL, NULL};
    return sg_reply_table(reply, request, table, notes, error);
}
