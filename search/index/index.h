/* The search index: a cache that says which passages of which pages a query needs read. It never
 * decides what matches, so results are the same without it. */
#pragma once

#include "graph/site.h"
#include "page/words/languages.h"
#include "search/index/passage.h"
#include "search/pattern/patterns.h"

/* After the name of its store. */
#define SG_INDEX_SUFFIX ".search-index"

typedef struct SgIndex SgIndex;

/* The index of the open store at `store`, built first unless one is up to date. It lies beside the
 * store or, if that folder is read-only, in the user's cache. It borrows `site` and `languages`. */
SgIndex *sg_index_open(SgSite *site, const char *store, SgLanguages *languages, unsigned threads,
                       GError **error);
void sg_index_free(SgIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgIndex, sg_index_free)

/* Sets `is_candidate`, for each page, to whether it may match, and chooses the passages to read. */
void sg_index_select(SgIndex *index, const SgPatterns *query, bool *is_candidate);

/* A set that holds every folded word of the passages that is a form of a selected term. */
GHashTable *sg_index_forms(const SgIndex *index);

/* Whether the chosen passages hold all that `query` needs: anchors and entities take the source. */
bool sg_index_suffices(const SgPatterns *query);

/* The bytes of text on the whole page. */
size_t sg_index_page_length(const SgIndex *index, uint32_t page);

typedef struct {
    uint32_t page;
    uint32_t next; /* 0 at first. */
    uint32_t passage;
    bool recurs; /* The passage stands in other places too, as a menu does. */
} SgIndexCursor;

/* Moves to the page's next chosen passage, if there is one. */
bool sg_index_advance(const SgIndex *index, SgIndexCursor *cursor);

/* Sets `text` to a passage, or empties it if that is damaged. Safe on any thread. */
void sg_index_read(SgIndex *index, uint32_t passage, SgPacker *packer, SgText *text);

/* Whether anything since it was opened has met damage. If so, its file is removed. */
bool sg_index_discard_if_damaged(SgIndex *index);
