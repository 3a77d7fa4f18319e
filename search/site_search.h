/* The pages of a site that answer a query. */
#pragma once

#include "page/words/words.h"
#include "search/index/index.h"
#include "search/pattern/scorer.h"

typedef struct {
    SgLanguages *languages;
    SgIndex *index;       /* Or NULL, to read every source. */
    const bool *eligible; /* For each page; NULL if all are. */
    SgNeed need;          /* A page is read only until this is known. */
    unsigned threads;
} SgSiteSearch;

typedef struct {
    uint32_t page;
    double relevance; /* NAN unless it was needed. */
    char *evidence;   /* The piece that shows best why it matches; may be empty. */
    SgRange *hits;    /* In it. Both are NULL unless they were needed. */
    uint32_t hit_count;
} SgAnswer;

/* A new array of SgAnswer, by page. Fails on a damaged store or a runaway regular expression. */
GArray *sg_search_site(SgSite *site, const SgPatterns *query, const SgSiteSearch *search,
                       GError **error);
