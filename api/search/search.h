/* A search of a site: the pages that match a query, or the entities on them. */
#pragma once

#include "api/analysis/analysis.h"
#include "api/search/entity_mentions.h"
#include "page/words/languages.h"

/* Zero is the default of each but `languages`. */
typedef struct {
    char **entities; /* Names of types to list, beside those in the query. */
    uint32_t min_backlinks;
    bool no_index;
    const SgEntityMentions *mentions; /* Of all pages, if the caller keeps one. */
    const char *store; /* The path that the site was opened from. Without it there is no index. */
    SgLanguages *languages;
    /* The columns that a table of pages needs beside the default ones: `relevance`, or any column
     * of an analysis. */
    const char *const *columns;
    bool marked; /* Whether hits are enclosed in SG_HIT_START and SG_HIT_END. */
    /* Leaves the snippets to sg_search_add_snippets, since choosing them takes most of the time. */
    bool defers_snippets;
} SgSearchOptions;

typedef struct {
    /* Pages, most backlinks first, or the table of sg_entity_table. It borrows from the analysis.
     */
    SgTable *table;
    bool has_entities;
    GStrv warnings;                      /* Sentences for the user, or NULL. */
    struct SgDeferredSnippets *deferred; /* NULL if the table has all its snippets. */
} SgSearchResult;

/* Searches the pages in the view of `analysis`. The result borrows the store's path and the
 * languages. */
SgSearchResult *sg_search(SgAnalysis *analysis, const char *query, const SgSearchOptions *options,
                          GError **error);

/* `shown` is a selection of the `rows` of the result's table. If it has a column of deferred
 * snippets, this fills it. Safe on any thread. */
bool sg_search_add_snippets(const SgSearchResult *result, const size_t *rows, SgTable *shown,
                            GError **error);

void sg_search_result_free(SgSearchResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgSearchResult, sg_search_result_free)
