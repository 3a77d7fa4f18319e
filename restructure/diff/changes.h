/* What differs between two versions of a site, as docs/migration.md defines it. */
#pragma once

#include "graph/table.h"
#include "restructure/diff/pairing.h"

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

typedef struct {
    /* change, old_url, new_url, detail, and the numbers `before` and `after` where a change has
     * them. In order of kind, and then of URL. */
    SgTable *rows;
    SgTable *summary; /* change, count and meaning, for each kind that occurs. */
    size_t counts[SG_CHANGE_KIND_COUNT];

    SgTable *found; /* Holds the texts of `rows`. */
} SgChanges;

SgChanges *sg_changes_new(const SgPairing *pairing, GError **error);
void sg_changes_free(SgChanges *changes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgChanges, sg_changes_free)
