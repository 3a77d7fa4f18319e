/* The events of one check. They are recorded together, so that one edit gives one event, though it
 * changes a page and the matches of several patterns. */
#pragma once

#include "app/monitor/events.h"
#include "app/monitor/text_rules.h"

typedef struct SgEventBatch SgEventBatch;

/* It borrows `rules`. */
SgEventBatch *sg_event_batch_new(const SgTextRules *rules);
void sg_event_batch_free(SgEventBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgEventBatch, sg_event_batch_free)

/* It copies all that the event points to. */
void sg_event_batch_add(SgEventBatch *batch, const SgEvent *event);

/* Whether it has an event, other than a reminder, about the match with that id. */
bool sg_event_batch_has_news_of(const SgEventBatch *batch, int64_t match);

/* Merges the events and records them. Call it once. */
void sg_event_batch_record(SgEventBatch *batch, SgHistory *history, const char *site, int64_t time);
