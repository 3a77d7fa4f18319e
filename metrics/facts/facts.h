/* The facts of all pages, from one scan of their stored sources. */
#pragma once

#include "graph/site.h"
#include "page/facts.h"

typedef struct {
    uint32_t page_count; /* sg_site_page_count */
    SgPageFacts *pages;  /* By URL number. */
    GPtrArray *texts;
} SgFacts;

/* Loads the site's URLs and links, and fails only on a damaged store. */
SgFacts *sg_facts_scan(SgSite *site, unsigned threads, GError **error);
void sg_facts_free(SgFacts *facts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgFacts, sg_facts_free)
