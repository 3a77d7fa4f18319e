/* What a monitor has found, as new tables. They can be read on any thread while a watcher runs, and
 * before one ever has. Times are ISO 8601, in UTC. */
#pragma once

#include "app/monitor/config.h"
#include "app/monitor/events.h"

/* A row for each site and topic: `site`, `state` (waiting, up, down, paused or ended),
 * `last_start`, `duration` (in seconds), `every`, `urls`, `pages`, `matches`, `next_start`,
 * `undelivered` and `refused` (events), `url`, a topic's `query`, and `note` (why it is down, or
 * what its crawl missed). */
SgTable *sg_watch_status(const SgWatchConfig *config, int64_t now, GError **error);

/* A row for each current match, the newest first: `found`, `changes`, `pattern`, `url`,
 * `text`, `site`, `pages`, `changed`, `old_text`, `match` (its permanent id), `urls`, `deadline`,
 * `document_page` and `linked_from`. */
SgTable *sg_watch_results(const SgWatchConfig *config, GError **error);

/* A row for each pattern: `pattern`, `matches`, `pages` and `changes`. */
SgTable *sg_watch_pattern_summary(const SgWatchConfig *config, GError **error);

/* As sg_events_read. */
SgTable *sg_watch_events(const SgWatchConfig *config, const SgEventFilter *filter, GError **error);

/* The `url` of every page of the filter's event `id`, or else of its `match`. */
SgTable *sg_watch_pages(const SgWatchConfig *config, const SgEventFilter *filter, GError **error);
