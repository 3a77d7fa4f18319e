/* What differs between two versions of a site, as docs/migration.md defines it. */
#pragma once

#include "graph/table.h"
#include "restructure/diff/change_kinds.h"
#include "restructure/diff/pairing.h"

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
