/* What a crawl with a query needs to know of a page. It is worked out on the intake's threads. */
#pragma once

#include "crawl/focus/query.h"
#include "search/topic.h"

/* How much of the query, from 0 to 1, a link shows. */
typedef struct {
    float url;
    float anchor;
    float near; /* The text around it. */
} SgClues;

typedef struct SgPageAssessment {
    GError *error; /* Unless NULL, the rest is empty. */
    SgJudgement judgement;
    SgClues *clues; /* For each link of the page. */

    /* Only for a discovery. */
    GPtrArray *searches; /* Of SgSiteQuery: what its search form would send; or NULL. */
    GStrv words;         /* Some of its distinct words that are not the query's, folded. */
} SgPageAssessment;

void sg_page_assessment_free(SgPageAssessment *assessment);

/* Each thread needs its own. */
typedef struct SgAssessor SgAssessor;

SgAssessor *sg_assessor_new(const SgFocusQuery *query);
void sg_assessor_free(SgAssessor *assessor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgAssessor, sg_assessor_free)

/* The page must have been read with these. */
SgSurroundings *sg_assessor_surroundings(SgAssessor *assessor);

SgPageAssessment *sg_assessor_assess(SgAssessor *assessor, SgHtmlParser *parser,
                                     const SgHtmlSource *source, const char *url,
                                     const SgPage *page);
