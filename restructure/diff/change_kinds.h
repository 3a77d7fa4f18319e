/* The kinds of change between two versions of a site. */
#pragma once

/* In the order of the rows: mistakes first. */
typedef enum {
    SG_CHANGE_LOST,
    SG_CHANGE_TO_HOME,
    SG_CHANGE_CHAINED,
    SG_CHANGE_TEMPORARY,
    SG_CHANGE_BROKEN_LINK,
    SG_CHANGE_BLOCKED,
    SG_CHANGE_NOINDEX,
    SG_CHANGE_UNREACHABLE,
    SG_CHANGE_REMOVED,
    SG_CHANGE_MERGED,
    SG_CHANGE_MOVED,
    SG_CHANGE_ADDED,
    SG_CHANGE_DEEPER,
    SG_CHANGE_LOST_INLINKS,
    SG_CHANGE_LOST_RANK,
    SG_CHANGE_CONTENT,
    SG_CHANGE_TITLE,
    SG_CHANGE_CANONICAL,
    SG_CHANGE_REACHABLE,
    SG_CHANGE_SHALLOWER,
    SG_CHANGE_KIND_COUNT,
} SgChangeKind;

enum { SG_MISTAKE_KIND_COUNT = SG_CHANGE_REMOVED };

extern const char *const sg_change_names[SG_CHANGE_KIND_COUNT + 1];
extern const char *const sg_change_meanings[SG_CHANGE_KIND_COUNT];
