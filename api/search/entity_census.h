/* Which entities stand on which pages of a site, with the spellings of each one merged. */
#pragma once

#include "graph/site.h"
#include "search/entities/entities.h"

typedef struct {
    uint32_t page;
    SgEntityType type;
    bool starts_card;
    const char *value; /* Equal values are one pointer. */
} SgMention;

typedef struct {
    GArray *mentions; /* By page, and in the order of the page. */
    GStringChunk *values;
} SgEntityCensus;

/* `pages` is as for sg_site_visit_sources. Fails on a damaged store. */
SgEntityCensus *sg_entity_census_take(SgSite *site, const uint32_t *pages, size_t count,
                                      unsigned threads, GError **error);
void sg_entity_census_free(SgEntityCensus *census);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgEntityCensus, sg_entity_census_free)
