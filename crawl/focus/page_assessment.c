#include "crawl/focus/page_assessment.h"

#include "crawl/discover/query_expansion.h"
#include "crawl/discover/search_form.h"
#include "graph/address.h"
#include "page/url/public_url.h"
#include "page/url/url.h"

#define PLACE_WEIGHT 0.25F

struct SgAssessor {
    const SgFocusQuery *query;
    SgTopicJudge *judge;
    SgScorer *place_scorer;  /* Or NULL. */
    SgFormWords *form_words; /* Or NULL. */
    SgSurroundings *surroundings;
    SgText *text;
    GString *near;
};

SgAssessor *sg_assessor_new(const SgFocusQuery *query) {
    SgAssessor *assessor = g_new(SgAssessor, 1);
    *assessor = (SgAssessor){
        .query = query,
        .judge = sg_topic_judge_new(query->patterns, query->languages),
        .place_scorer = query->places ? sg_scorer_new(query->places, query->languages, NULL) : NULL,
        .form_words = query->options->discovery.is_on ? sg_form_words_new() : NULL,
        .surroundings = sg_surroundings_new(),
        .text = sg_text_new(),
        .near = g_string_new(NULL),
    };
    return assessor;
}

void sg_assessor_free(SgAssessor *assessor) {
    if (!assessor)
        return;
    sg_topic_judge_free(assessor->judge);
    sg_scorer_free(assessor->place_scorer);
    g_clear_pointer(&assessor->form_words, sg_form_words_free);
    sg_surroundings_free(assessor->surroundings);
    sg_text_free(assessor->text);
    g_string_free(assessor->near, TRUE);
    g_free(assessor);
}

SgSurroundings *sg_assessor_surroundings(SgAssessor *assessor) {
    return assessor->surroundings;
}

void sg_page_assessment_free(SgPageAssessment *assessment) {
    if (!assessment)
        return;
    g_clear_error(&assessment->error);
    g_free(assessment->judgement.reason);
    g_free(assessment->link_matches);
    g_clear_pointer(&assessment->forms, g_ptr_array_unref);
    g_clear_pointer(&assessment->words, g_array_unref);
    g_free(assessment);
}

/* Pages that name one of the places rank higher, but the others stay relevant. */
static void weigh_places(SgAssessor *assessor, const char *url, SgJudgement *judgement) {
    SgScore score;
    sg_scorer_read(assessor->place_scorer, url, assessor->text);
    bool is_named = sg_scorer_finish(assessor->place_scorer, 0, &score, NULL) && score.matches;
    judgement->relevance *= 1 - PLACE_WEIGHT;
    if (!is_named)
        return;
    g_autofree char *reason = judgement->reason;
    judgement->reason = g_strconcat(reason, "; it names the place", NULL);
    judgement->relevance += PLACE_WEIGHT;
}

static SgLinkMatch *link_matches_of(SgAssessor *assessor, const char *url, const SgPage *page,
                                    bool has_terms) {
    const char *language = assessor->text->language->str;
    g_autofree char *origin = sg_url_origin(url);
    g_autofree float *url_scores = g_new(float, page->targets->len + 1);
    for (unsigned i = 0; i < page->targets->len; i++) {
        const char *target = sg_page_text(page, g_array_index(page->targets, uint32_t, i));
        SgUrlParts parts = sg_url_split(target);
        g_autofree char *name =
            sg_decoded_url(sg_url_has_origin(target, origin) ? parts.path : parts.host);
        url_scores[i] = sg_topic_judge_score_name(assessor->judge, name, language);
    }
    SgLinkMatch *link_matches = g_new0(SgLinkMatch, page->links->len + 1);
    for (unsigned i = 0; i < page->links->len; i++) {
        const SgPageLink *link = &g_array_index(page->links, SgPageLink, i);
        link_matches[i].url = url_scores[link->target];
        link_matches[i].anchor =
            sg_topic_judge_score_name(assessor->judge, sg_page_text(page, link->anchor), language);
        if (has_terms && !(link->flags & SG_LINK_IN_TEMPLATE)) {
            sg_surroundings_near(assessor->surroundings, i, assessor->near);
            link_matches[i].near =
                sg_topic_judge_score_text(assessor->judge, assessor->near->str, language);
        }
    }
    return link_matches;
}

static bool has_query_term(void *data, const char *text) {
    SgAssessor *assessor = data;
    return sg_topic_judge_score_name(assessor->judge, text, assessor->text->language->str) > 0;
}

static bool is_query_word(void *data, const char *word) {
    const SgAssessor *assessor = data;
    for (char **plain_query = assessor->query->plain_queries; *plain_query; plain_query++)
        if (strcasestr(*plain_query, word))
            return true;
    return has_query_term(data, word);
}

SgPageAssessment *sg_assessor_assess(SgAssessor *assessor, SgHtmlParser *parser,
                                     const SgHtmlSource *source, const char *url,
                                     const SgPage *page) {
    const SgFocusQuery *query = assessor->query;
    SgPageAssessment *assessment = g_new0(SgPageAssessment, 1);
    sg_text_read(assessor->text, parser, source, sg_patterns_detail(query->patterns));
    if (!sg_topic_judge_page(assessor->judge, sg_public_url(url), assessor->text, page,
                             assessor->surroundings, &assessment->judgement, &assessment->error))
        return assessment;
    if (assessor->place_scorer && assessment->judgement.relevance > 0)
        weigh_places(assessor, url, &assessment->judgement);
    assessment->link_matches =
        link_matches_of(assessor, url, page, assessment->judgement.term_score > 0);
    if (assessor->form_words) {
        g_autoptr(GPtrArray) forms = sg_forms_read(parser, source, url);
        assessment->forms =
            sg_judge_forms(forms, &(SgFormSearch){
                                      .words = assessor->form_words,
                                      .url = url,
                                      .is_relevant = assessment->judgement.relevance > 0,
                                      .plain_queries = query->plain_queries,
                                      .may_post = query->options->discovery.post_forms,
                                      .has_query_term = has_query_term,
                                      .data = assessor,
                                  });
        assessment->words =
            sg_expansion_candidates(assessor->surroundings->prose, is_query_word, assessor);
    }
    return assessment;
}
