/* The redirect map of a migration: a table, or rules for a web server. Each function appends to
 * `notes` what the user should be told, such as a decision that cannot be followed. */
#pragma once

#include "base/option.h"
#include "graph/table.h"
#include "restructure/redirects/rule_file.h"

typedef struct {
    int format;            /* -1 until the user or the file's name has chosen it. */
    double min_confidence; /* Redirects below it are doubtful. */
    char *decisions;       /* The file of api/migration/decisions_file.h, or NULL. */

    /* Borrowed, and no option. Unless NULL, it must keep a redirect's old URL or its target. */
    const SgUrlFilter *filter;
} SgRedirectMapOptions;

extern const SgOptionGroup sg_redirect_map_group;

/* Unless the user chose a format, takes it from the name of the file. Call it before writing. */
bool sg_redirect_map_choose_format(SgRedirectMapOptions *options, const char *path, GError **error);

/* A new table that owns its texts: old_url, new_url, confidence, reason and state. The doubtful
 * rows come first, then the settled and the sure ones. */
SgTable *sg_redirect_map_table(const SgPairing *pairing, const SgRedirectMapOptions *options,
                               char ***notes, GError **error);

bool sg_redirect_map_write(const SgPairing *pairing, const SgRedirectMapOptions *options,
                           FILE *stream, SgRedirectCounts *counts, char ***notes, GError **error);

bool sg_redirect_map_save(const SgPairing *pairing, const SgRedirectMapOptions *options,
                          const char *path, SgRedirectCounts *counts, char ***notes,
                          GError **error);
