/* The text and the facts of pages, read while a crawl parses them, so that the audit after it need
 * not parse them again. It holds a limited number; the audit reads the rest from their sources. */
#pragma once

#include "graph/page_listener.h"
#include "graph/site.h"
#include "metrics/content/page_blocks.h"
#include "page/facts.h"

typedef struct SgContentCache SgContentCache;

SgContentCache *sg_content_cache_new(void);
void sg_content_cache_free(SgContentCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgContentCache, sg_content_cache_free)

/* What fills it. */
SgPageListener sg_content_cache_listener(SgContentCache *cache);

/* Moves the page `blocks->url` out of the cache, if it has just what the site has stored. The facts
 * stay unread if `may_have_empty_links` and the links were not looked at. Safe on any thread. */
void sg_content_cache_take(SgContentCache *cache, const SgSite *site, bool may_have_empty_links,
                           SgPageBlocks *blocks, SgPageFacts *facts);

/* Moves the GStringChunks that hold the texts of the facts to `owner`. */
void sg_content_cache_move_texts(SgContentCache *cache, GPtrArray *owner);
