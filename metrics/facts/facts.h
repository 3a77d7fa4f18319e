/* The facts of all pages, from one scan of their stored sources. */
#pragma once

#include "graph/site.h"
#include "page/facts.h"

typedef struct {
    const SgSite *site;
    uint32_t page_count;         /* sg_site_page_count */
    SgPageFacts *pages;          /* By URL number. */
    GPtrArray *texts;            /* Of GStringChunk: first one for each worker. */
    bool *has_link_without_text; /* By URL number. */
} SgFacts;

/* Loads the site's URLs and links, and fails only on a damaged store. */
SgFacts *sg_facts_scan(SgSite *site, unsigned threads, GError **error);

/* For a scan that has other work too: blank facts of a site whose URLs and links are loaded, and
 * the reading of one page. `worker` is as for sg_site_visit_sources. */
SgFacts *sg_facts_new(const SgSite *site, unsigned threads);
void sg_facts_read_page(SgFacts *facts, uint32_t url, const SgHtmlSource *source,
                        SgHtmlParser *parser, unsigned worker);

void sg_facts_free(SgFacts *facts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgFacts, sg_facts_free)
