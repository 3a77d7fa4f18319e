/* An outbox is the queue of events that one channel has yet to deliver. It is stored as the id of
 * the last delivered event, so recording an event adds it to every outbox. */
#pragma once

#include "app/monitor/events.h"

/* A new outbox is empty; one that exists is left as it is. */
void sg_outbox_open(SgHistory *history, const char *name);
void sg_outbox_discard(SgHistory *history, const char *name);

typedef bool (*SgEventReader)(const SgTable *events, void *data, GError **error);

/* Passes the waiting events of the filter's `kinds` to `read`, in batches of its `limit`. A batch
 * leaves the outbox only once `read` has succeeded. */
bool sg_outbox_drain(SgHistory *history, const char *name, SgEventFilter filter, SgEventReader read,
                     void *data, GError **error);

/* For sg_watcher_show_events. */
#define SG_OUTPUT_OUTBOX "output"
