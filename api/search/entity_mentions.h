/* Which entities occur on which pages of a site. Different spellings of one entity are merged. */
#pragma once

#include "graph/site.h"
#include "search/entities/entities.h"

typedef struct {
    uint32_t page;
    SgEntityType type;
    bool starts_card;
    const char *value; /* Equal values have the same pointer. */
} SgMention;

typedef struct {
    GArray *items; /* By page, and in the order of the page. */
    GStringChunk *values;
} SgEntityMentions;

/* `pages` are the URLs of pages and documents; NULL for all. Fails on a damaged store. */
SgEntityMentions *sg_entity_mentions_collect(SgSite *site, const uint32_t *pages, size_t count,
                                             unsigned threads, GError **error);
void sg_entity_mentions_free(SgEntityMentions *mentions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgEntityMentions, sg_entity_mentions_free)
