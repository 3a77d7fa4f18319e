/* The monitor's scheduler: crawls each site when it is due, and delivers the events. */
#pragma once

#include "app/monitor/tables.h"

#include <stdatomic.h>

/* Any member may be NULL. Calls come on any of the watcher's threads. */
typedef struct {
    int64_t (*clock)(void *data); /* Seconds since 1970; NULL for the system's. */
    /* An error that does not stop the watcher, such as a failed delivery or a mistake in a changed
     * file.
     */
    void (*notice)(void *data, const char *message);
    /* While sg_watcher_crawl_due waits, on its thread, whenever a figure has changed. */
    void (*progress)(void *data, unsigned sites_left, unsigned pages);
    /* The notices so far may be out of date: the files were edited, or a delivery works again. */
    void (*recovered)(void *data);
    void *data;
    const atomic_bool *stop; /* Set it to interrupt sg_watcher_crawl_due and sg_watcher_deliver. */
} SgWatcherHooks;

typedef struct SgWatcher SgWatcher;

/* Reads the configuration and its patterns, and locks the state folder. Nothing runs yet. */
SgWatcher *sg_watcher_open(const char *config_path, const SgWatcherHooks *hooks, GError **error);

/* Interrupts whatever runs, waits for it to end, and unlocks the folder. Nothing is lost. */
void sg_watcher_free(SgWatcher *watcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgWatcher, sg_watcher_free)

/* From now until it is freed, a thread of the watcher's own does what is due. It reloads a changed
 * configuration or patterns file within a second, and keeps the last valid version if that has an
 * error. */
void sg_watcher_start(SgWatcher *watcher);

/* Makes a site due now, or all if `site` is NULL, unless it is paused or outside its dates. */
void sg_watcher_make_due(SgWatcher *watcher, const char *site);

bool sg_watcher_is_crawling(SgWatcher *watcher, const char *site);

/* In place of sg_watcher_start: crawls the sites that are due, and returns when all are recorded.
 * Fails if one could not be recorded, as on a full disk; a site that is down is not an error. */
bool sg_watcher_crawl_due(SgWatcher *watcher, GError **error);

/* Waits until each outbox is empty, or has failed and is not yet due again. */
void sg_watcher_deliver(SgWatcher *watcher);

typedef bool (*SgEventReader)(const SgTable *events, void *data, GError **error);

/* Passes `show` the events that it has not yet been given, as sg_events_read gives them. If the
 * process dies first, or `show` fails, they wait for the next watcher that calls this. To miss
 * none, call it with NULL before anything runs. */
bool sg_watcher_show_events(SgWatcher *watcher, SgEventReader show, void *data, GError **error);
