/* Finds the pages and documents of a site that match a query. */
#pragma once

#include "page/words/words.h"
#include "search/index/index.h"
#include "search/pattern/scorer.h"

typedef struct {
    SgLanguages *languages;
    SgIndex *index;       /* Or NULL, to read every source. */
    const bool *eligible; /* By URL, up to sg_site_text_end; NULL if all are. */
    SgNeed need;          /* A page is read only until this is known. */
    unsigned threads;
} SgSiteSearchOptions;

typedef struct {
    uint32_t page;
    double relevance; /* NAN unless it was needed. */
    char *evidence;   /* The segment or field that best shows the match; may be empty. */
    SgRange *hits;    /* Within `evidence`. Both are NULL unless they were needed. */
    uint32_t hit_count;
    uint16_t evidence_page; /* In a document; or 0. */
} SgMatchingPage;

/* A new array of SgMatchingPage, sorted by page. Fails on a damaged store, or if a regular
 * expression exceeds its step limit. */
GArray *sg_search_site(SgSite *site, const SgPatterns *query, const SgSiteSearchOptions *options,
                       GError **error);
