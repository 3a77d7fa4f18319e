/* Events: the changes that the monitor records and reports to the user. */
#pragma once

#include "app/monitor/history.h"
#include "search/dates/dates.h"

typedef enum {
    SG_MATCH_NEW,
    SG_MATCH_CHANGED,
    SG_MATCH_GONE,
    SG_PAGE_NEW,
    SG_PAGE_CHANGED,
    SG_PAGE_GONE,
    SG_SITE_DOWN,
    SG_SITE_UP,
    SG_NOTICE_NEW,
    SG_DEADLINE_MOVED,
    SG_DEADLINE_NEAR,
    SG_EVENT_KIND_COUNT,
} SgEventKind;

extern const char *const sg_event_kind_names[SG_EVENT_KIND_COUNT + 1];

typedef struct {
    int64_t id;
    const char *pattern;
} SgEventMatch;

/* What does not apply is NULL or 0. */
typedef struct {
    SgEventKind kind;
    unsigned also; /* The bit `1 << kind` for each other kind of event that it stands for. */
    const char *const *urls; /* At least one. */
    size_t url_count;
    const SgEventMatch *matches;
    size_t match_count;
    const char *text;
    const char *old_text;
    SgDate deadline;
    SgDate old_deadline;
    uint32_t document_page; /* In a document. */
    const char *linked_from;
} SgEvent;

void sg_event_record(SgHistory *history, const char *site, int64_t time, const SgEvent *event);

/* Zeros select every event. */
typedef struct {
    const char *site;
    const char *pattern;
    int64_t id;
    int64_t match;  /* The `match` of a row of the results. */
    int64_t after;  /* Only greater ids. */
    unsigned kinds; /* The bit `1 << kind` for each; an event that stands for one counts. */
    uint32_t limit;
    bool newest_first;
} SgEventFilter;

/* A new table with the columns that docs/watching.md describes. */
SgTable *sg_events_read(SgHistory *history, const SgEventFilter *filter, GError **error);

/* A new table with the `url` of each page of an event. Of one that the first release recorded, the
 * history has only the first 50. */
SgTable *sg_event_pages(SgHistory *history, int64_t event, GError **error);

/* The id of the latest event, or 0. */
int64_t sg_events_last(SgHistory *history);

/* A new copy of the first `max_length` bytes, with "…" if there is more. */
char *sg_shortened(const char *text, size_t max_length);
