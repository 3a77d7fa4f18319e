/* Scores pages, URLs and link texts against the query of a focused crawl. */
#pragma once

#include "search/page_class.h"
#include "search/pattern/scorer.h"

/* Each thread needs its own. */
typedef struct SgTopicJudge SgTopicJudge;

/* It borrows both. `query` has one pattern. */
SgTopicJudge *sg_topic_judge_new(const SgPatterns *query, SgLanguages *languages);
void sg_topic_judge_free(SgTopicJudge *judge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgTopicJudge, sg_topic_judge_free)

typedef struct {
    float relevance;  /* Below 1. It is 0 unless the page is relevant. */
    float topicality; /* The link scorer's training label: from 0 to 1, reached at three hits. */
    float term_score; /* From 0 to 1: how well its title, metas and text match, even in part. */
    SgPageClass page_class;
    char *reason; /* The caller frees it. */
} SgJudgement;

/* A page is relevant if it matches the query, and not just by a menu or a stray link. `text` was
 * read with sg_patterns_detail and SG_TEXT_HEAD. Fails if a regular expression runs away. */
bool sg_topic_judge_page(SgTopicJudge *judge, const char *url, const SgText *text,
                         const SgPage *page, const SgSurroundings *surroundings,
                         SgJudgement *judgement, GError **error);

/* From 0 to 1: how well a short text matches the query. */
float sg_topic_judge_score_text(SgTopicJudge *judge, const char *text, const char *language);

/* The same for a URL or a link's text, where words run together: TenderList, tenderlist. */
float sg_topic_judge_score_name(SgTopicJudge *judge, const char *name, const char *language);

/* Appends `name` with a space at each camel-case boundary and before each number: "TenderList2"
 * becomes "Tender List 2". */
void sg_append_split_identifier(GString *text, const char *name);
