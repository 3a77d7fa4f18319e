/* The watcher that runs inside the server, and the calls that start and pause it. */
#pragma once

#include "app/web/request.h"

typedef struct SgWatchService SgWatchService;

/* It borrows `root`, and starts the watcher if it was running when the last server there stopped.
 */
SgWatchService *sg_watch_service_new(const char *root);
void sg_watch_service_free(SgWatchService *watch_service);

/* Starts the watcher unless it runs. Then makes every site due at once if `checks_now`. */
bool sg_watch_service_start(SgWatchService *watch_service, bool checks_now, GError **error);
bool sg_watch_service_pause(SgWatchService *watch_service);

/* Replies with `is_running`, the latest `notice`, and the `name` and `is_topic` of the `sites`. */
bool sg_watch_service_describe(SgWatchService *watch_service, SgReply *reply, GError **error);

/* The table `what`: status (with each site's `store`), results, patterns, the latest events
 * (perhaps of one `match` or `pattern`), or the pages of a `match` or an `event`. */
bool sg_watch_service_reply_table(SgWatchService *watch_service, const SgWebRequest *request,
                                  SgReply *reply, GError **error);
