/* A file of redirect rules for a server: those for single URLs, and then those for patterns. */
#pragma once

#include "restructure/redirects/rule_syntax.h"

#include <stdio.h>

typedef struct {
    size_t redirects; /* The URLs that are redirected. */
    size_t gone;      /* Those that answer 410. */
    size_t rules;     /* What it takes to say so. */
    size_t undecided; /* The doubtful URLs, and those for which no rule can be written. */
} SgRedirectCounts;

void sg_count_redirect(SgRedirectCounts *counts, const SgRedirect *redirect, bool is_in_force);

/* Doubtful redirects become comments. `notes` receives what the user should be told. */
SgRedirectCounts sg_write_rule_file(const SgPairing *pairing, const GArray *redirects,
                                    const SgRuleSyntax *syntax, FILE *stream, char ***notes);
