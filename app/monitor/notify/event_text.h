/* Events from sg_events_read, worded for people. All of it is plain text, and the caller frees it.
 */
#pragma once

#include "graph/table.h"

/* "foundry: 2 new matches, 1 page change". It holds no crawled text. */
char *sg_events_summary(const SgTable *events);

typedef struct {
    char *heading; /* "foundry, changed match: iron". It holds no crawled text. */
    char *text;    /* Lines with what was found and its deadline. It may be empty. */
    char *link;    /* The page, or the page of a document. */
    char *place;   /* "Page 3; linked from ..." or "One of 7 pages". It may be empty. */
} SgEventText;

/* The old and the new text are each cut to about `max_text` bytes, around their first difference.
 */
SgEventText sg_event_text(const SgTable *events, size_t row, size_t max_text);
void sg_event_text_clear(SgEventText *text);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgEventText, sg_event_text_clear)

/* A paragraph for each event, with all of the above. */
char *sg_events_as_text(const SgTable *events, size_t max_text);

/* Whether the link is one that a browser opens, and not the path of a watched folder. */
bool sg_is_web_link(const char *link);
