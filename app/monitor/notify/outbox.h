/* An outbox is the queue of events that one channel, or one recipient of mail, has yet to get. It
 * is stored as the id of the last event that left it, so a new event enters every outbox. */
#pragma once

#include "app/monitor/events.h"

/* For sg_watcher_show_events. */
#define SG_OUTPUT_OUTBOX "output"

/* A new outbox is empty; one that exists is left as it is. */
void sg_outbox_open(SgHistory *history, const char *name);
void sg_outbox_discard(SgHistory *history, const char *name);

/* Makes the NULL-ended `names` the outboxes of `channel`. Each is the channel's name, perhaps with
 * a space and more. A new one takes over the events of those that are discarded, so that a
 * corrected address gets what waited for the wrong one. */
void sg_outboxes_replace(SgHistory *history, const char *channel, char **names);

/* The oldest waiting events of the filter's `kinds`, up to its `limit`, as sg_events_read gives
 * them. If there is none, the events of other kinds leave the outbox. */
SgTable *sg_outbox_peek(SgHistory *history, const char *name, SgEventFilter filter, GError **error);

/* Removes the events that sg_outbox_peek gave. Unless `refusal` is NULL, they are set aside: the
 * history keeps it as the reason why they did not arrive. */
void sg_outbox_remove(SgHistory *history, const char *name, const SgTable *events,
                      const char *refusal);
