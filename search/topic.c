#include "search/topic.h"

#include <math.h>

enum { FREQUENT = 3, WORTH_OF_TITLE = 2, SHORTEST_PART = 4 };

#define PARTIAL_MATCH 0.6F
#define WITHIN_A_WORD 0.5F

typedef struct {
    unsigned hits;
    bool is_compound; /* Two conditions are met side by side. */
} Mentions;

struct SgTopicJudge {
    const SgPattern *pattern;
    SgScorer *scorer;
    SgFinder *finder;
    GPtrArray *words; /* Of the query, in lower case. */
    GArray *hits;
    GString *scratch;
    Mentions mentions;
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
        if (strlen(word) >= SHORTEST_PART)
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

static float strength_of(const SgScore *score) {
    return score->matches ? 1 : PARTIAL_MATCH * (float)score->coverage;
}

float sg_topic_judge_text(SgTopicJudge *judge, const char *text, const char *language) {
    SgScore score;
    sg_scorer_read_line(judge->scorer, text, language);
    return sg_scorer_finish(judge->scorer, strlen(text), &score, NULL) ? strength_of(&score) : 0;
}

void sg_append_parted(GString *text, const char *name) {
    for (const char *at = name; *at; at++) {
        bool follows_letter = at > name && g_ascii_isalpha(at[-1]);
        bool is_hump = g_ascii_isupper(*at) && follows_letter &&
                       (g_ascii_islower(at[-1]) || g_ascii_islower(at[1]));
        if (is_hump || (follows_letter && g_ascii_isdigit(*at)))
            g_string_append_c(text, ' ');
        g_string_append_c(text, *at);
    }
}

float sg_topic_judge_name(SgTopicJudge *judge, const char *name, const char *language) {
    GString *both = g_string_append_c(g_string_assign(judge->scratch, name), ' ');
    sg_append_parted(both, name);
    float strength = sg_topic_judge_text(judge, both->str, language);
    for (unsigned i = 0; strength == 0 && i < judge->words->len; i++)
        if (strcasestr(name, judge->words->pdata[i]))
            strength = WITHIN_A_WORD;
    return strength;
}

static void count_in_piece(const SgPiece *piece, const GArray *seen, void *data) {
    (void)seen;
    SgTopicJudge *judge = data;
    if (piece->place != SG_IN_TEXT && piece->place != SG_IN_TITLE)
        return;
    unsigned met = 0;
    g_array_set_size(judge->hits, 0);
    for (unsigned i = 0; i < judge->pattern->conditions->len; i++) {
        const SgExpression *condition = judge->pattern->conditions->pdata[i];
        met += !condition->is_negated && sg_finder_find(judge->finder, condition, judge->hits);
    }
    sg_hits_merge(judge->hits);
    judge->mentions.hits += judge->hits->len;
    judge->mentions.is_compound |= met > 1;
}

typedef struct {
    Mentions title, prose, all;
} Evidence;

static Evidence gather(SgTopicJudge *judge, const char *url, const SgText *text,
                       const SgText *prose) {
    Evidence evidence;
    judge->mentions = (Mentions){0};
    sg_finder_visit_fields(judge->finder, url, text, count_in_piece, judge);
    evidence.title = judge->mentions;
    judge->mentions = (Mentions){0};
    sg_finder_visit_segments(judge->finder, prose, count_in_piece, judge);
    evidence.prose = judge->mentions;
    judge->mentions = (Mentions){0};
    sg_finder_visit_segments(judge->finder, text, count_in_piece, judge);
    evidence.all = judge->mentions;
    return evidence;
}

static unsigned hits_in_links(const Evidence *evidence) {
    return evidence->all.hits - MIN(evidence->all.hits, evidence->prose.hits);
}

static void add_place(GString *reason, unsigned hits, const char *place) {
    if (hits == 0)
        return;
    g_string_append(reason, reason->len ? ", " : "the query is met ");
    if (hits == 1)
        g_string_append_printf(reason, "once in %s", place);
    else
        g_string_append_printf(reason, "%u times in %s", hits, place);
}

static char *explain(const SgScore *score, const Evidence *evidence, bool is_relevant) {
    if (!score->matches)
        return g_strdup(score->coverage > 0 ? "the query is only partly met"
                                            : "nothing of the query is on the page");
    if (!is_relevant)
        return g_strdup("the query is met only in a menu or a stray link");
    GString *reason = g_string_new(NULL);
    add_place(reason, evidence->title.hits, "the title");
    add_place(reason, evidence->prose.hits, "the text");
    add_place(reason, hits_in_links(evidence), "links and menus");
    if (reason->len == 0)
        g_string_append(reason, "the query's fields are met");
    return g_string_free(reason, FALSE);
}

/* A notice amid a large menu has the share of a hub, but its terms are in its prose. */
static SgPageClass class_of(const Evidence *evidence, bool is_relevant, bool looks_like_hub) {
    unsigned own = evidence->prose.hits + WORTH_OF_TITLE * evidence->title.hits;
    bool is_data = is_relevant && (own >= FREQUENT || evidence->prose.is_compound);
    if (looks_like_hub && !(is_data && evidence->prose.hits > 2 * hits_in_links(evidence)))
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
    Evidence evidence = {0};
    if (score.coverage > 0)
        evidence = gather(judge, url, text, surroundings->prose);
    bool by_fields = evidence.all.hits == 0;
    bool is_relevant = score.matches && (evidence.title.hits + evidence.prose.hits > 0 ||
                                         evidence.all.hits >= FREQUENT || by_fields);
    unsigned mentions = evidence.all.hits + WORTH_OF_TITLE * evidence.title.hits;
    float share = by_fields ? 1 : MIN((float)mentions / FREQUENT, 1);
    float relevance = (float)-expm1(-score.relevance);
    *judgement = (SgJudgement){
        .relevance = is_relevant ? relevance : 0,
        .topicality = is_relevant ? share * share : 0,
        .promise = relevance * strength_of(&score),
        .page_class = class_of(&evidence, is_relevant, sg_page_is_hub(page, surroundings)),
        .reason = explain(&score, &evidence, is_relevant),
    };
    for (const char *meta = text->metas->str; meta < text->metas->str + text->metas->len;
         meta += strlen(meta) + 1) {
        float strength = sg_topic_judge_text(judge, meta, text->language->str);
        judgement->promise = MAX(judgement->promise, PARTIAL_MATCH * strength);
    }
    return true;
}
