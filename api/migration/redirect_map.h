/* The redirect map of a migration: a table, or rules for a web server. */
#pragma once

#include "base/option.h"
#include "restructure/diff/pairing.h"

typedef struct {
    int format;            /* -1 until the user or the file's name has chosen it. */
    double min_confidence; /* A server's rules below it are written as comments. */
} SgRedirectMapOptions;

extern const SgOptionGroup sg_redirect_map_group;

/* Unless the user chose a format, takes it from the name of the file. Call it before saving. */
bool sg_redirect_map_choose_format(SgRedirectMapOptions *options, const char *path, GError **error);

typedef struct {
    size_t rules;
    size_t undecided; /* Guesses below the minimum confidence, and URLs without a match. */
} SgRedirectCounts;

bool sg_redirect_map_save(const SgPairing *pairing, const SgRedirectMapOptions *options,
                          const char *path, SgRedirectCounts *counts, GError **error);
