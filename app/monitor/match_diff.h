/* The matches of a site, and the pages that each has lost and gained in a crawl. A match is a
 * pattern with a text, however many pages have that text. */
#pragma once

#include "app/monitor/page_snapshot.h"

typedef struct {
    int64_t id; /* 0 until it has a row. */
    char *pattern;
    char *text;
    int64_t digest;          /* By sg_text_rules_digest. */
    int64_t old_digest;      /* Of the text that it had before, or 0. */
    bool is_pattern_removed; /* Its pattern is no longer configured. */
    bool is_dormant;         /* It had left the results by a change of the configuration. */

    unsigned had_pages;
    unsigned kept_pages;
    GPtrArray
        *lost; /* Of SgSnapshotPage, without those lost only by a change of the configuration. */
    GPtrArray *gained;    /* Of SgSnapshotPage. */
    GPtrArray *gained_as; /* The SgFoundMatch on each of those. */

    /* Scratch for the code that turns the differences into events. */
    const SgSnapshotPage *was_on, *is_on;
    GArray *words;
    bool is_part_of_edit;
} SgTrackedMatch;

/* Of SgTrackedMatch: what one page has kept, lost and gained. */
typedef struct {
    GPtrArray *kept;
    GPtrArray *lost;
    GPtrArray *gained;
} SgPageMatchDiff;

/* A match that a page has kept, but with another deadline. */
typedef struct {
    const SgTrackedMatch *match;
    const SgSnapshotPage *page;
    const SgFoundMatch *found;
    SgDate old_deadline;
} SgMovedDeadline;

typedef struct {
    GPtrArray *matches; /* The known ones by id, and then the new. */
    GArray *page_diffs; /* Of SgPageMatchDiff, for the pages that both lost and gained matches. */
    GArray *moved_deadlines; /* Of SgMovedDeadline. */
} SgMatchDiff;

/* Also deletes the lost occurrences from the history's table `places`, and updates the kept. The
 * pages must have been saved. */
SgMatchDiff sg_match_diff_compute(const SgPageSnapshot *snapshot);
void sg_match_diff_clear(SgMatchDiff *diff);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgMatchDiff, sg_match_diff_clear)
