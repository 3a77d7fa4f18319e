/* Judges pages, and the texts that name them, by the query of a focused crawl. */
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
    float topicality; /* From 0 to 1, which is a page that has the query's terms three times. */
    float promise;    /* From 0 to 1: how much of the query its title, metas and text show. */
    SgPageClass page_class;
    char *reason; /* The caller frees it. */
} SgJudgement;

/* A page is relevant if it matches the query, and not just by a menu or a stray link. `text` was
 * read with sg_patterns_detail and SG_TEXT_HEAD. Fails if a regular expression runs away. */
bool sg_topic_judge_page(SgTopicJudge *judge, const char *url, const SgText *text,
                         const SgPage *page, const SgSurroundings *surroundings,
                         SgJudgement *judgement, GError **error);

/* From 0 to 1: how much of the query a short text has. */
float sg_topic_judge_text(SgTopicJudge *judge, const char *text, const char *language);

/* The same for a URL or a link's text, where words run together: TenderList, tenderlist. */
float sg_topic_judge_name(SgTopicJudge *judge, const char *name, const char *language);

/* Appends `name` with a space wherever a capital or a digit begins a new part of a word. */
void sg_append_parted(GString *text, const char *name);
