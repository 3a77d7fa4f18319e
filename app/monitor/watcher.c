/* Each crawl and each delivery runs on a thread of its own, so none waits for another. */
#include "app/monitor/watcher.h"

#include "app/monitor/loaded_config.h"
#include "app/monitor/notify/delivery.h"
#include "app/monitor/notify/outbox.h"
#include "app/monitor/site_check.h"
#include "app/monitor/state_folder.h"
#include "base/error.h"
#include "base/output.h"

#include <curl/curl.h>
#include <errno.h>
#include <unistd.h>

enum {
    MAX_CRAWLS = 32, /* With 16 connections each, they stay within 1,024 open files. */
    TICK_MICROSECONDS = 250 * 1000,
    FIRST_RETRY_DELAY = 2,
    MAX_RETRY_DELAY = 15 * 60,
};

typedef struct {
    int64_t last_start;
    int64_t digest; /* Of the settings of its last or forced check, or 0. */
    bool is_forced;
    bool is_running;
} Schedule;

typedef struct {
    const SgChannel *channel;
    bool has_pending;
    bool is_running;
    int64_t retry_delay; /* 0 unless the last delivery failed. */
    int64_t next_try;
} ChannelState;

struct SgWatcher {
    SgWatcherHooks hooks;
    int lock_file;
    atomic_bool stop;
    atomic_uint pages; /* Crawled since sg_watcher_crawl_due began. */
    GThread *thread;
    GThreadPool *crawls;
    GThreadPool *deliveries;
    SgHistory *output; /* For sg_watcher_show_events, or NULL. */

    /* For the thread that schedules. */
    GHashTable *languages;
    char *last_stamp;
    char *config_warning; /* The error last reported for the current files, or NULL. */

    GMutex mutex; /* For all that follows. */
    GCond changed;
    SgLoadedConfig *loaded;
    GHashTable *schedules; /* By the name of the site. */
    ChannelState channel_states[SG_CHANNEL_COUNT];
    unsigned crawl_count;
    unsigned delivery_count;
    GError *failure; /* The first since sg_watcher_crawl_due began. */
    SgHistory
        *wal_keeper; /* While it is open, no other connection's close ends the write-ahead log. */
};

typedef struct {
    SgLoadedConfig *loaded;
    SgSiteCheck check;
    Schedule *schedule;
} Crawl;

static int64_t now(const SgWatcher *watcher) {
    return watcher->hooks.clock ? watcher->hooks.clock(watcher->hooks.data)
                                : g_get_real_time() / G_USEC_PER_SEC;
}

static void notice(void *data, const char *message) {
    const SgWatcher *watcher = data;
    if (watcher->hooks.notice && !watcher->stop)
        watcher->hooks.notice(watcher->hooks.data, message);
}

static void withdraw_notices(const SgWatcher *watcher) {
    if (watcher->hooks.recovered)
        watcher->hooks.recovered(watcher->hooks.data);
}

/* Needs the mutex, as do start_crawls and the wait functions. */
static void start_deliveries(SgWatcher *watcher) {
    for (ChannelState *channel_state = watcher->channel_states;
         channel_state < watcher->channel_states + SG_CHANNEL_COUNT; channel_state++) {
        int64_t wait = channel_state->next_try - now(watcher);
        if (watcher->stop || channel_state->is_running || !channel_state->has_pending ||
            (wait > 0 && wait <= channel_state->retry_delay) ||
            !sg_channel_is_on(channel_state->channel, watcher->loaded->config))
            continue;
        channel_state->has_pending = false;
        channel_state->is_running = true;
        watcher->delivery_count++;
        g_thread_pool_push(watcher->deliveries, channel_state, NULL);
    }
}

static void deliver(void *task, void *data) {
    ChannelState *channel_state = task;
    SgWatcher *watcher = data;
    g_mutex_lock(&watcher->mutex);
    g_autoptr(SgLoadedConfig) loaded = sg_loaded_config_ref(watcher->loaded);
    bool has_failed = channel_state->retry_delay > 0;
    g_mutex_unlock(&watcher->mutex);

    bool is_done = sg_deliver(
        &(SgDelivery){channel_state->channel, loaded->config, &watcher->stop, notice, watcher});
    if (is_done && has_failed)
        withdraw_notices(watcher);

    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&watcher->mutex);
    channel_state->retry_delay =
        is_done ? 0 : CLAMP(channel_state->retry_delay * 2, FIRST_RETRY_DELAY, MAX_RETRY_DELAY);
    channel_state->next_try = now(watcher) + channel_state->retry_delay;
    channel_state->has_pending |= !is_done;
    channel_state->is_running = false;
    watcher->delivery_count--;
    start_deliveries(watcher);
    g_cond_broadcast(&watcher->changed);
}

static void on_events_recorded(void *data) {
    SgWatcher *watcher = data;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&watcher->mutex);
    for (size_t i = 0; i < SG_CHANNEL_COUNT; i++)
        watcher->channel_states[i].has_pending = true;
    start_deliveries(watcher);
}

static void crawl(void *task, void *data) {
    g_autofree Crawl *job = task;
    SgWatcher *watcher = data;
    g_autoptr(GError) error = NULL;
    job->check.now = now(watcher);
    if (!watcher->stop && !sg_site_check_run(&job->check, &error))
        g_prefix_error(&error, "%s: ", job->check.site->name);
    if (error && watcher->thread)
        notice(watcher, error->message);
    sg_loaded_config_unref(job->loaded);

    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&watcher->mutex);
    if (!watcher->failure)
        watcher->failure = g_steal_pointer(&error);
    job->schedule->last_start = job->check.now;
    job->schedule->is_running = false;
    watcher->crawl_count--;
    g_cond_broadcast(&watcher->changed);
}

static void start_crawls(SgWatcher *watcher) {
    const SgWatchConfig *config = watcher->loaded->config;
    int64_t time = now(watcher);
    for (size_t i = 0; i < config->sites->len; i++) {
        const SgWatchedSite *site = config->sites->pdata[i];
        Schedule *schedule = g_hash_table_lookup(watcher->schedules, site->name);
        int64_t last_start = schedule->is_forced ? 0 : schedule->last_start;
        if (schedule->is_running || sg_watch_next_start(site, last_start, time) > time)
            continue;
        schedule->is_forced = false;
        schedule->is_running = true;
        watcher->crawl_count++;
        SgSiteCheck check = {config,
                             site,
                             watcher->loaded->rules->pdata[i],
                             time,
                             &watcher->stop,
                             notice,
                             on_events_recorded,
                             watcher,
                             &watcher->pages};
        Crawl job = {sg_loaded_config_ref(watcher->loaded), check, schedule};
        g_thread_pool_push(watcher->crawls, g_memdup2(&job, sizeof job), NULL);
    }
}

static void wait_a_tick(SgWatcher *watcher) {
    g_cond_wait_until(&watcher->changed, &watcher->mutex,
                      g_get_monotonic_time() + TICK_MICROSECONDS);
}

static void wait_or_stop(SgWatcher *watcher) {
    if (watcher->hooks.stop && *watcher->hooks.stop)
        watcher->stop = true;
    wait_a_tick(watcher);
}

static void wait_for_crawls(SgWatcher *watcher) {
    for (unsigned left = 0, pages = 0; watcher->crawl_count > 0; wait_or_stop(watcher)) {
        bool has_changed = left != watcher->crawl_count || pages != watcher->pages;
        left = watcher->crawl_count;
        pages = watcher->pages;
        if (has_changed && watcher->hooks.progress)
            watcher->hooks.progress(watcher->hooks.data, left, pages);
    }
}

/* A site whose settings have changed is crawled at once, also if no watcher ran meanwhile. */
static void schedule_sites(SgWatcher *watcher, SgHistory *history) {
    const SgLoadedConfig *loaded = watcher->loaded;
    for (size_t i = 0; i < loaded->config->sites->len; i++) {
        const SgWatchedSite *site = loaded->config->sites->pdata[i];
        const char *name = site->name;
        int64_t digest = sg_settings_digest(site, loaded->rules->pdata[i]);
        Schedule *schedule = g_hash_table_lookup(watcher->schedules, name);
        if (!schedule) {
            schedule = g_new0(Schedule, 1);
            schedule->last_start =
                sg_history_run(history, "SELECT start FROM sites WHERE name = ?", "t", name);
            schedule->digest =
                sg_history_run(history, "SELECT digest FROM sites WHERE name = ?", "t", name);
            g_hash_table_insert(watcher->schedules, g_strdup(name), schedule);
        }
        schedule->is_forced |= schedule->digest && schedule->digest != digest;
        schedule->digest = digest;
    }
}

static bool apply_config(SgWatcher *watcher, SgLoadedConfig *loaded, GError **error) {
    if (!sg_state_folder_protect(loaded->config, error))
        return false;
    g_autoptr(SgHistory) history = sg_history_open(loaded->config->state, true, error);
    for (size_t i = 0; history && i < SG_CHANNEL_COUNT; i++) {
        g_auto(GStrv) outboxes = sg_channel_outboxes(&sg_channels[i], loaded->config);
        sg_outboxes_replace(history, sg_channels[i].name, outboxes);
    }
    if (!history || !sg_history_check(history, error))
        return false;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&watcher->mutex);
    sg_loaded_config_unref(watcher->loaded);
    watcher->loaded = sg_loaded_config_ref(loaded);
    schedule_sites(watcher, history);
    for (size_t i = 0; i < SG_CHANNEL_COUNT; i++) {
        ChannelState *channel_state = &watcher->channel_states[i];
        *channel_state =
            (ChannelState){&sg_channels[i], true, .is_running = channel_state->is_running};
    }
    sg_history_close(watcher->wal_keeper);
    watcher->wal_keeper = g_steal_pointer(&history);
    return true;
}

/* An editor may be halfway through writing a file. With `debounce`, the files are reloaded only
 * once they are the same in two calls. */
static void reload_if_changed(SgWatcher *watcher, bool debounce) {
    const SgWatchConfig *config = watcher->loaded->config;
    g_autofree char *before = watcher->last_stamp;
    watcher->last_stamp = sg_loaded_config_stamp(watcher->loaded);
    if (g_str_equal(watcher->last_stamp, watcher->loaded->stamp) ||
        (debounce && g_strcmp0(before, watcher->last_stamp) != 0))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(SgLoadedConfig) loaded =
        sg_loaded_config_read(config->path, watcher->languages, &error);
    if (loaded && !g_str_equal(loaded->config->state, config->state))
        sg_fail(&error, "%s names another state folder, which takes a restart", config->path);
    if (!error) {
        withdraw_notices(watcher);
        apply_config(watcher, loaded, &error);
    }
    g_autofree char *earlier = watcher->config_warning;
    watcher->config_warning =
        error ? g_strconcat(error->message, "; the last valid configuration stays in use", NULL)
              : NULL;
    if (error && g_strcmp0(earlier, watcher->config_warning) != 0)
        notice(watcher, watcher->config_warning);
}

static bool lock_state(SgWatcher *watcher, const char *state, GError **error) {
    g_autofree char *path = g_build_filename(state, "lock", NULL);
    watcher->lock_file = sg_open_exclusively(path, false);
    if (watcher->lock_file < 0 && errno == EWOULDBLOCK)
        return sg_fail(error, "another watcher is using %s; stop it, or set another state folder",
                       state);
    return watcher->lock_file >= 0 || sg_fail_errno(error, "write to", state);
}

SgWatcher *sg_watcher_open(const char *config_path, const SgWatcherHooks *hooks, GError **error) {
    /* Held until the watcher is freed, so that its threads never race to set libcurl up or to clean
     * it up. */
    curl_global_init(CURL_GLOBAL_DEFAULT);
    g_autoptr(SgWatcher) watcher = g_new0(SgWatcher, 1);
    watcher->hooks = hooks ? *hooks : watcher->hooks;
    watcher->lock_file = -1;
    watcher->crawls = g_thread_pool_new(crawl, watcher, MAX_CRAWLS, FALSE, NULL);
    watcher->deliveries = g_thread_pool_new(deliver, watcher, SG_CHANNEL_COUNT, FALSE, NULL);
    watcher->languages = sg_language_cache_new();
    watcher->schedules = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_mutex_init(&watcher->mutex);
    g_cond_init(&watcher->changed);
    g_autoptr(SgLoadedConfig) loaded =
        sg_loaded_config_read(config_path, watcher->languages, error);
    return loaded && lock_state(watcher, loaded->config->state, error) &&
                   apply_config(watcher, loaded, error)
               ? g_steal_pointer(&watcher)
               : NULL;
}

void sg_watcher_free(SgWatcher *watcher) {
    if (!watcher)
        return;
    g_mutex_lock(&watcher->mutex);
    watcher->stop = true;
    g_cond_broadcast(&watcher->changed);
    g_mutex_unlock(&watcher->mutex);
    if (watcher->thread)
        g_thread_join(watcher->thread);
    g_thread_pool_free(watcher->crawls, FALSE, TRUE);
    g_thread_pool_free(watcher->deliveries, FALSE, TRUE);
    sg_history_close(watcher->output);
    sg_history_close(watcher->wal_keeper);
    if (watcher->lock_file >= 0)
        close(watcher->lock_file);
    sg_loaded_config_unref(watcher->loaded);
    g_hash_table_unref(watcher->languages);
    g_hash_table_unref(watcher->schedules);
    g_clear_error(&watcher->failure);
    g_free(watcher->last_stamp);
    g_free(watcher->config_warning);
    g_mutex_clear(&watcher->mutex);
    g_cond_clear(&watcher->changed);
    g_free(watcher);
    curl_global_cleanup();
}

static void *run_scheduler(void *data) {
    SgWatcher *watcher = data;
    while (!watcher->stop) {
        reload_if_changed(watcher, true);
        g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&watcher->mutex);
        start_crawls(watcher);
        start_deliveries(watcher);
        if (!watcher->stop)
            wait_a_tick(watcher);
    }
    return NULL;
}

void sg_watcher_start(SgWatcher *watcher) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&watcher->mutex);
    if (!watcher->output) /* An outbox that nobody reads would keep old events for ever. */
        sg_outbox_discard(watcher->wal_keeper, SG_OUTPUT_OUTBOX);
    watcher->thread = g_thread_new("watcher", run_scheduler, watcher);
}

void sg_watcher_make_due(SgWatcher *watcher, const char *site) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&watcher->mutex);
    GHashTableIter schedules;
    g_hash_table_iter_init(&schedules, watcher->schedules);
    for (void *name, *schedule; g_hash_table_iter_next(&schedules, &name, &schedule);)
        ((Schedule *)schedule)->is_forced |= !site || g_str_equal(name, site);
    g_cond_broadcast(&watcher->changed);
}

bool sg_watcher_is_crawling(SgWatcher *watcher, const char *site) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&watcher->mutex);
    const Schedule *schedule = g_hash_table_lookup(watcher->schedules, site);
    return schedule && schedule->is_running;
}

bool sg_watcher_crawl_due(SgWatcher *watcher, GError **error) {
    reload_if_changed(watcher, false);
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&watcher->mutex);
    watcher->pages = 0;
    start_crawls(watcher);
    wait_for_crawls(watcher);
    if (!watcher->failure)
        return true;
    g_propagate_error(error, g_steal_pointer(&watcher->failure));
    return false;
}

void sg_watcher_deliver(SgWatcher *watcher) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&watcher->mutex);
    start_deliveries(watcher);
    while (watcher->delivery_count > 0)
        wait_or_stop(watcher);
}

bool sg_watcher_show_events(SgWatcher *watcher, SgEventReader show, void *data, GError **error) {
    if (!watcher->output) {
        watcher->output = sg_history_open(watcher->loaded->config->state, true, error);
        if (!watcher->output)
            return false;
        sg_outbox_open(watcher->output, SG_OUTPUT_OUTBOX);
    }
    if (!show)
        return sg_history_check(watcher->output, error);
    g_autoptr(SgTable) events =
        sg_outbox_peek(watcher->output, SG_OUTPUT_OUTBOX, (SgEventFilter){0}, error);
    if (!events || (events->row_count > 0 && !show(events, data, error)))
        return false;
    if (events->row_count > 0)
        sg_outbox_remove(watcher->output, SG_OUTPUT_OUTBOX, events, NULL);
    return sg_history_check(watcher->output, error);
}
