/* The relevance of a page and of its links in a focused crawl. It is computed on the intake's
 * threads. */
#pragma once

#include "crawl/focus/query.h"
#include "search/topic.h"

/* How well each part of a link matches the query, from 0 to 1. */
typedef struct {
    float url;
    float anchor;
    float near; /* The text around it. */
} SgLinkMatch;

typedef struct SgPageAssessment {
    GError *error; /* Unless NULL, the rest is empty. */
    SgJudgement judgement;
    SgLinkMatch *link_matches; /* For each link of the page. */

    /* Only for `discover`. */
    GPtrArray *forms; /* Of SgFormVerdict. */
    GArray *words;    /* Of SgWordUse: the candidates for query expansion. */
} SgPageAssessment;

void sg_page_assessment_free(SgPageAssessment *assessment);

/* Each thread needs its own. */
typedef struct SgAssessor SgAssessor;

SgAssessor *sg_assessor_new(const SgFocusQuery *query);
void sg_assessor_free(SgAssessor *assessor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgAssessor, sg_assessor_free)

/* Pass this to sg_page_read, before sg_assessor_assess. */
SgSurroundings *sg_assessor_surroundings(SgAssessor *assessor);

SgPageAssessment *sg_assessor_assess(SgAssessor *assessor, SgHtmlParser *parser,
                                     const SgHtmlSource *source, const char *url,
                                     const SgPage *page);
