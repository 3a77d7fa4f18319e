/* Scores a whole page, or a single text, against a query. */
#pragma once

#include "search/pattern/finder.h"

/* Caches the stems of words. Each thread needs its own. */
typedef struct SgScorer SgScorer;

/* It borrows all three. `query` has one pattern. `forms` is NULL, or from sg_index_forms. */
SgScorer *sg_scorer_new(const SgPatterns *query, SgLanguages *languages, GHashTable *forms);
void sg_scorer_free(SgScorer *scorer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgScorer, sg_scorer_free)

/* Begins a page with its fields and segments. `text` was read with sg_patterns_detail. */
void sg_scorer_read(SgScorer *scorer, const char *url, const SgText *text);

/* Adds further segments of the same page. */
void sg_scorer_read_more(SgScorer *scorer, const SgText *text);

/* Removes the segments that cannot match, from a text that will be read many times. If a page is
 * being read, `text` must be in its language. */
void sg_scorer_prune_segments(SgScorer *scorer, SgText *text);

/* Begins a page that consists of one text, such as an anchor or a URL. The text is used for every
 * field. */
void sg_scorer_read_line(SgScorer *scorer, const char *line, const char *language);

/* How much of a score is wanted. Each includes those before it. */
typedef enum { SG_NEED_MATCH, SG_NEED_EVIDENCE, SG_NEED_RELEVANCE } SgNeed;

/* Whether reading more segments cannot change the part of the score that is needed. */
bool sg_scorer_is_settled(SgScorer *scorer, SgNeed need);

typedef struct {
    bool matches;
    double coverage;  /* The share of the wanted conditions that occur, from 0 to 1. */
    double relevance; /* Above 0 if any does, whether or not the page matches. */
    /* The piece that best shows the match, and its SgRange hits. The scorer owns them. */
    const char *evidence;
    const GArray *hits;
    uint16_t evidence_page; /* As in SgSegment. */
} SgScore;

/* Scores all that was read, for a page with `length` bytes of text. Fails if a regular expression
 * exceeded its step limit. */
bool sg_scorer_finish(SgScorer *scorer, size_t length, SgScore *score, GError **error);
