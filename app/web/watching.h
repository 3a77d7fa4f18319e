/* The watcher that runs inside the server, and its switch. */
#pragma once

#include "app/web/exchange.h"

typedef struct SgWatching SgWatching;

/* It borrows `root`, and goes on watching if the last server there did. */
SgWatching *sg_watching_new(const char *root);
void sg_watching_free(SgWatching *watching);

/* Starts the watcher unless it runs. Then makes every site due at once if `hastens`. */
bool sg_watching_start(SgWatching *watching, bool hastens, GError **error);
bool sg_watching_pause(SgWatching *watching);

/* Replies with `is_running`, the latest `notice`, and the names of the `sites`. */
bool sg_watching_describe(SgWatching *watching, SgReply *reply, GError **error);

/* The table `what`: status (with each site's `store`), results, patterns, or the latest events,
 * perhaps of one `match`. */
bool sg_watching_reply_table(SgWatching *watching, const SgWebRequest *request, SgReply *reply,
                             GError **error);
