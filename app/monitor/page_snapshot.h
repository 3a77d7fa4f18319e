/* The pages in the history, and the state of each according to a new crawl. A document counts as a
 * page. */
#pragma once

#include "app/monitor/event_batch.h"
#include "app/monitor/text_rules.h"

typedef enum {
    SG_STATE_UNKNOWN, /* The crawl did not get it, so its history is left unchanged. */
    SG_STATE_UNCHANGED,
    SG_STATE_CHANGED, /* It is new, or its source or the rules have changed. */
    SG_STATE_GONE,
    SG_STATE_DROPPED, /* It is no longer watched. This gives no event. */
} SgPageState;

typedef struct {
    uint32_t pattern;
    char *text;
    SgDate deadline;
    uint32_t document_page; /* In a document; otherwise 0. */
} SgFoundMatch;

typedef struct {
    /* Its row in the history; `id` is 0 until it has one. */
    int64_t id;
    char *url;
    int64_t source_digest;
    int64_t rules_digest;
    int64_t round;
    int64_t unlinked_since;
    int64_t reader;
    char *linked_from; /* Of a document; otherwise NULL. */

    SgPageState state;
    uint32_t number;     /* Among the URLs of the crawl, or SG_NONE. */
    bool is_preexisting; /* Though read for the first time, it is not new on the site. */
    bool is_resegmented; /* Its text is the same, but divided into segments differently. */
    bool is_upgraded;    /* It differs only because this version reads it otherwise: no events. */
    bool has_new_links;  /* `unlinked_since` or `linked_from` differs from the history. */
    const char *why_unread; /* Of a document whose text the crawl lacks; otherwise NULL. */

    /* If it was read: */
    int64_t new_source_digest;
    GBytes *text;           /* For sg_passages_unpack. */
    GArray *segments;       /* Of SgSegment, in a document; otherwise NULL. */
    GArray *found;          /* Of SgFoundMatch. */
    char **failed_patterns; /* NULL, or the names of those that could not be matched here. */
} SgSnapshotPage;

typedef struct {
    SgHistory *history;
    const char *name; /* Of the site. */
    const SgTextRules *rules;
    int64_t time;
    int64_t round;    /* 1 for the first crawl that is compared. */
    GPtrArray *pages; /* Of SgSnapshotPage, in byte order of URL. */
    SgEventBatch *events;
    bool is_upgrade;  /* An earlier SG_READER_VERSION last checked the site. */
    bool is_narrowed; /* Since then, its addresses have changed or its `max-depth` has fallen. */
} SgPageSnapshot;

/* Loads the known pages. It borrows all its arguments. */
SgPageSnapshot *sg_snapshot_new(SgHistory *history, const SgWatchedSite *site,
                                const SgTextRules *rules, int64_t time);
void sg_snapshot_free(SgPageSnapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgPageSnapshot, sg_snapshot_free)

/* A new list of the pages to request even if nothing links to them, since a page that is no longer
 * linked may still exist. */
char **sg_snapshot_urls(const SgPageSnapshot *snapshot);

/* The settings that decide which URLs are pages, as a new string. When they change, pages come and
 * go without any change of the site. */
char *sg_snapshot_scope(const SgSite *site);

/* Whether the URL is a page or a document, read or not. */
bool sg_is_watched_url(const SgUrlRecord *record);

/* Decides each page's state, and adds the new ones. `previous` is the last crawl, or NULL. Fails if
 * the sources cannot be read. */
bool sg_snapshot_compare(SgPageSnapshot *snapshot, SgSite *site, const SgSite *previous,
                         GError **error);

/* In place of that, for the site's last crawl: marks as changed only the pages that an earlier
 * version has read from these same sources. */
bool sg_snapshot_compare_for_upgrade(SgPageSnapshot *snapshot, SgSite *site, GError **error);

/* Saves the pages that exist, which gives each an id. */
void sg_snapshot_save(SgPageSnapshot *snapshot);
/* Removes those that are gone or dropped. */
void sg_snapshot_remove_absent(SgPageSnapshot *snapshot);

/* Sets the event's URLs to those of `pages`, and adds it to the snapshot's. */
void sg_snapshot_record_event(const SgPageSnapshot *snapshot, const GPtrArray *pages,
                              SgEvent event);
