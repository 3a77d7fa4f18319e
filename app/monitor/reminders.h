/* Reminders of the deadlines of matches and notices. */
#pragma once

#include "app/monitor/event_batch.h"

/* Adds an event, once, for each deadline for which the next check would be too late. A match that
 * the batch reports anyway gets none. If `batch` is NULL, those reminders are skipped. */
void sg_add_reminders(SgEventBatch *batch, SgHistory *history, const SgWatchedSite *site,
                      int64_t now);
