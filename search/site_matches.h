/* Every match of a set of patterns in a site. */
#pragma once

#include "graph/site.h"
#include "search/pattern/matcher.h"

typedef struct {
    uint32_t page; /* The URL of a page or a document. */
    SgMatch match;
} SgSiteMatch;

/* A new array of SgSiteMatch that owns their texts and hits: by pattern, then by page, then as the
 * matcher gives them. Fails on a damaged store or a runaway regular expression. */
GArray *sg_match_site(SgSite *site, const SgPatterns *patterns, SgLanguages *languages,
                      unsigned threads, GError **error);
