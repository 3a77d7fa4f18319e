/* The redirect map of a migration: a table, or rules for a web server. */
#pragma once

#include "graph/table.h"
#include "restructure/diff/pairing.h"

#include <stdio.h>

typedef enum {
    SG_REDIRECTS_CSV,
    SG_REDIRECTS_JSON,
    SG_REDIRECTS_NGINX,
    SG_REDIRECTS_APACHE
} SgRedirectFormat;

extern const char *const sg_redirect_format_names[]; /* NULL-ended. */

/* The format that a file's name asks for, or -1 with a usage error. */
int sg_redirect_format_of(const char *path, GError **error);

typedef struct {
    size_t rules;
    size_t undecided; /* Guesses below the least confidence, and URLs without a match. */
} SgRedirectCounts;

/* In a server's rules, those below `min_confidence` are comments. */
SgRedirectCounts sg_write_redirect_map(const SgPairing *pairing, SgRedirectFormat format,
                                       double min_confidence, FILE *stream);
