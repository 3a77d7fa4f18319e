/* Events from sg_events_read, worded for a notification. Each function returns a new text. */
#pragma once

#include "graph/table.h"

/* "foundry: 2 new matches, 1 page change". It holds no crawled text. */
char *sg_notification_summary(const SgTable *events);

/* A paragraph for each event, with CRLF at the ends of lines. */
char *sg_notification_email_body(const SgTable *events);

/* One line: {"text": the summary, "events": the rows}. */
char *sg_notification_json(const SgTable *events);
