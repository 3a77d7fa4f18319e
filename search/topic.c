#include "search/topic.h"

#include <math.h>

enum { MIN_DATA_HITS = 3, TITLE_WEIGHT = 2, MIN_SUBSTRING_LENGTH = 4 };

#define PARTIAL_MATCH_SCORE 0.6F
#define SUBSTRING_SCORE 0.5F

typedef struct {
    unsigned hits;
    bool has_two_conditions; /* One segment meets two conditions. */
} HitCount;

struct SgTopicJudge {
    const SgPattern *pattern;
    SgScorer *scorer;
    SgFinder *finder;
    GPtrArray *words; /* Of the query, in lower case. */
    GArray *hits;
    GString *scratch;
    HitCount hit_count;
};

SgTopicJudge *sg_topic_judge_new(const SgPatterns *query, SgLanguages *languages) {
    SgTopicJudge *judge = g_new(SgTopicJudge, 1);
    *judge = (SgTopicJudge){
        .pattern = sg_pattern_at(query, 0),
        .scorer = sg_scorer_new(query, languages, NULL),
        .finder = sg_finder_new(query, languages, NULL),
        .words = g_ptr_array_new_with_free_func(g_free),
        .hits = g_array_new(FALSE, FALSE, sizeof(SgRange)),
        .scratch = g_string_new(NULL),
    };
    for (unsigned i = 0; i < judge->pattern->conditions->len; i++) {
        const SgExpression *condition = judge->pattern->conditions->pdata[i];
        if (condition->kind != SG_EXPRESSION_WORDS || condition->is_negated)
            continue;
        const char *word = g_array_index(condition->terms, SgTerm, 0).word;
        if (strlen(word) >= MIN_SUBSTRING_LENGTH)
            g_ptr_array_add(judge->words, g_utf8_strdown(word, -1));
    }
    return judge;
}

void sg_topic_judge_free(SgTopicJudge *judge) {
    if (!judge)
        return;
    sg_scorer_free(judge->scorer);
    sg_finder_free(judge->finder);
    g_ptr_array_unref(judge->words);
    g_array_unref(judge->hits);
    g_string_free(judge->scratch, TRUE);
    g_free(judge);
}

static float match_strength(const SgScore *score) {
    return score->matches ? 1 : PARTIAL_MATCH_SCORE * (float)score->coverage;
}

float sg_topic_judge_score_text(SgTopicJudge *judge, const char *text, const char *language) {
    SgScore score;
    sg_scorer_read_line(judge->scorer, text, language);
    return sg_scorer_finish(judge->scorer, strlen(text), &score, NULL) ? match_strength(&score) : 0;
}

void sg_append_split_identifier(GString *text, const char *name) {
    for (const char *at = name; *at; at++) {
        bool follows_letter = at > name && g_ascii_isalpha(at[-1]);
        bool is_camel_case_boundary = g_ascii_isupper(*at) && follows_letter &&
                                      (g_ascii_islower(at[-1]) || g_ascii_islower(at[1]));
        if (is_camel_case_boundary || (follows_letter && g_ascii_isdigit(*at)))
            g_string_append_c(text, ' ');
        g_string_append_c(text, *at);
    }
}

float sg_topic_judge_score_name(SgTopicJudge *judge, const char *name, const char *language) {
    GString *both = g_string_append_c(g_string_assign(judge->scratch, name), ' ');
    sg_append_split_identifier(both, name);
    float strength = sg_topic_judge_score_text(judge, both->str, language);
    for (unsigned i = 0; strength == 0 && i < judge->words->len; i++)
        if (strcasestr(name, judge->words->pdata[i]))
            strength = SUBSTRING_SCORE;
    return strength;
}

static void count_in_piece(const SgPiece *piece, const GArray *candidates, void *data) {
    (void)candidates;
    SgTopicJudge *judge = data;
    if (piece->field != SG_IN_TEXT && piece->field != SG_IN_TITLE)
        return;
    unsigned met = 0;
    g_array_set_size(judge->hits, 0);
    for (unsigned i = 0; i < judge->pattern->conditions->len; i++) {
        const SgExpression *condition = judge->pattern->conditions->pdata[i];
        met += !condition->is_negated && sg_finder_find(judge->finder, condition, judge->hits);
    }
    sg_hits_merge(judge->hits);
    judge->hit_count.hits += judge->hits->len;
    judge->hit_count.has_two_conditions |= met > 1;
}

typedef struct {
    HitCount title, prose, all;
} PageHits;

static PageHits count_page_hits(SgTopicJudge *judge, const char *url, const SgText *text,
                                const SgText *prose) {
    PageHits page_hits;
    judge->hit_count = (HitCount){0};
    sg_finder_visit_fields(judge->finder, url, text, count_in_piece, judge);
    page_hits.title = judge->hit_count;
    judge->hit_count = (HitCount){0};
    sg_finder_visit_segments(judge->finder, prose, count_in_piece, judge);
    page_hits.prose = judge->hit_count;
    judge->hit_count = (HitCount){0};
    sg_finder_visit_segments(judge->finder, text, count_in_piece, judge);
    page_hits.all = judge->hit_count;
    return page_hits;
}

static unsigned hits_in_links(const PageHits *page_hits) {
    return page_hits->all.hits - MIN(page_hits->all.hits, page_hits->prose.hits);
}

static void append_hit_count(GString *reason, unsigned hits, const char *place) {
    if (hits == 0)
        return;
    g_string_append(reason, reason->len ? ", " : "the query is met ");
    if (hits == 1)
        g_string_append_printf(reason, "once in %s", place);
    else
        g_string_append_printf(reason, "%u times in %s", hits, place);
}

static char *explain(const SgScore *score, const PageHits *page_hits, bool is_relevant) {
    if (!score->matches)
        return g_strdup(score->coverage > 0 ? "the query is only partly met"
                                            : "nothing of the query is on the page");
    if (!is_relevant)
        return g_strdup("the query is met only in a menu or a stray link");
    GString *reason = g_string_new(NULL);
    append_hit_count(reason, page_hits->title.hits, "the title");
    append_hit_count(reason, page_hits->prose.hits, "the text");
    append_hit_count(reason, hits_in_links(page_hits), "links and menus");
    if (reason->len == 0)
        g_string_append(reason, "the query's fields are met");
    return g_string_free(reason, FALSE);
}

/* A short article in a large menu has as many links as a hub, but the query terms are in its
 * prose. */
static SgPageClass class_of(const PageHits *page_hits, bool is_relevant, bool looks_like_hub) {
    unsigned weighted_hits = page_hits->prose.hits + TITLE_WEIGHT * page_hits->title.hits;
    bool is_data =
        is_relevant && (weighted_hits >= MIN_DATA_HITS || page_hits->prose.has_two_conditions);
    if (looks_like_hub && !(is_data && page_hits->prose.hits > 2 * hits_in_links(page_hits)))
        return SG_CLASS_HUB;
    return is_data ? SG_CLASS_DATA : SG_CLASS_OTHER;
}

bool sg_topic_judge_page(SgTopicJudge *judge, const char *url, const SgText *text,
                         const SgPage *page, const SgSurroundings *surroundings,
                         SgJudgement *judgement, GError **error) {
    SgScore score;
    sg_scorer_read(judge->scorer, url, text);
    if (!sg_scorer_finish(judge->scorer, text->content->len, &score, error))
        return false;
    PageHits page_hits = {0};
    if (score.coverage > 0)
        page_hits = count_page_hits(judge, url, text, surroundings->prose);
    bool matches_only_by_fields = page_hits.all.hits == 0;
    bool is_relevant =
        score.matches && (page_hits.title.hits + page_hits.prose.hits > 0 ||
                          page_hits.all.hits >= MIN_DATA_HITS || matches_only_by_fields);
    unsigned hit_count = page_hits.all.hits + TITLE_WEIGHT * page_hits.title.hits;
    float share = matches_only_by_fields ? 1 : MIN((float)hit_count / MIN_DATA_HITS, 1);
    float relevance = (float)-expm1(-score.relevance);
    *judgement = (SgJudgement){
        .relevance = is_relevant ? relevance : 0,
        .topicality = is_relevant ? share : 0,
        .term_score = relevance * match_strength(&score),
        .page_class = class_of(&page_hits, is_relevant, sg_page_is_hub(page, surroundings)),
        .reason = explain(&score, &page_hits, is_relevant),
    };
    for (const char *meta = text->metas->str; meta < text->metas->str + text->metas->len;
         meta += strlen(meta) + 1) {
        float strength = sg_topic_judge_score_text(judge, meta, text->language->str);
        judgement->term_score = MAX(judgement->term_score, PARTIAL_MATCH_SCORE * strength);
    }
    return true;
}
