/* The search index: a cache that tells which passages of which pages must be read for a query. It
 * never decides what matches, so results are the same without it. */
#pragma once

#include "graph/site.h"
#include "page/words/languages.h"
#include "search/index/passage.h"
#include "search/pattern/patterns.h"

/* Appended to the store's file name. */
#define SG_INDEX_SUFFIX ".search-index"

typedef struct SgIndex SgIndex;

/* Opens the index of the store at `store`, building it first if it is missing or stale. It is kept
 * beside the store or, if that folder is read-only, in the user's cache. Borrows `site` and
 * `languages`. The URLs of the site must be loaded. */
SgIndex *sg_index_open(SgSite *site, const char *store, SgLanguages *languages, unsigned threads,
                       GError **error);
void sg_index_free(SgIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgIndex, sg_index_free)

/* Sets `is_candidate` for each page and document to whether it may match, and selects the passages
 * to read. */
void sg_index_select(SgIndex *index, const SgPatterns *query, bool *is_candidate);

/* The set of the site's folded words that are inflected forms of the selected query's terms. */
GHashTable *sg_index_forms(const SgIndex *index);

/* Whether the passages are enough to evaluate `query`. Anchors and entities need the page
 * source. */
bool sg_index_covers_query(const SgPatterns *query);

/* The bytes of text on the whole page. */
size_t sg_index_page_length(const SgIndex *index, uint32_t page);

typedef struct {
    uint32_t page;
    uint32_t next; /* 0 at first. */
    uint32_t passage;
    bool is_shared; /* Other pages have the passage too, as with a menu. */
} SgIndexCursor;

/* Moves to the page's next selected passage, if there is one. */
bool sg_index_advance(const SgIndex *index, SgIndexCursor *cursor);

/* Sets `text` to a passage, or empties it if that is damaged. Safe on any thread. */
void sg_index_read(SgIndex *index, uint32_t passage, SgPassagePacker *packer, SgText *text);

/* If any read has found the index damaged, removes its file and returns true. */
bool sg_index_discard_if_damaged(SgIndex *index);
