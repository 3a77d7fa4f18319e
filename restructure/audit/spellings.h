/* The addresses of links as their pages spell them, which a store does not keep. */
#pragma once

#include "restructure/audit/findings.h"

typedef struct {
    const SgLink *link;  /* One of the site's. */
    const char *written; /* NULL if it cannot be told. */
} SgSpelling;

/* Reads the pages of `count` links again, and fills in `written`, which `texts` keeps. */
bool sg_find_spellings(const SgAuditInput *input, SgSpelling *const *spellings, size_t count,
                       GStringChunk *texts, GError **error);
