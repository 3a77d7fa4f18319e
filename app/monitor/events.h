/* Events: the changes that the monitor records and reports to the user. */
#pragma once

#include "app/monitor/history.h"

typedef enum {
    SG_MATCH_NEW,
    SG_MATCH_CHANGED,
    SG_MATCH_GONE,
    SG_PAGE_NEW,
    SG_PAGE_CHANGED,
    SG_PAGE_GONE,
    SG_SITE_DOWN,
    SG_SITE_UP,
    SG_EVENT_KIND_COUNT,
} SgEventKind;

extern const char *const sg_event_kind_names[SG_EVENT_KIND_COUNT + 1];

typedef struct {
    SgEventKind kind;
    const char *const *urls; /* At least one. */
    size_t url_count;
    const char *pattern; /* These three may be NULL. */
    const char *text;
    const char *old_text;
    int64_t match; /* Or 0. */
} SgEvent;

void sg_event_record(SgHistory *history, const char *site, int64_t time, const SgEvent *event);

/* Zeros select every event. */
typedef struct {
    const char *site;
    int64_t id;
    int64_t match;  /* The `match` of a row of the results. */
    int64_t after;  /* Only greater ids. */
    unsigned kinds; /* The bit `1 << kind` for each. */
    uint32_t limit;
    bool newest_first;
} SgEventFilter;

/* A new table of `id`, `time`, `kind`, `site`, `url`, `pattern`, `text`, `old_text`, `pages`,
 * `urls` (the first of these pages, a line each) and `match`. */
SgTable *sg_events_read(SgHistory *history, const SgEventFilter *filter, GError **error);

/* The id of the latest event, or 0. */
int64_t sg_events_last(SgHistory *history);
