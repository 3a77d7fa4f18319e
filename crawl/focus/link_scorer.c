#include "crawl/focus/link_scorer.h"

#include "crawl/focus/url_tokens.h"

#include <math.h>

/* The features of the logistic regression. All are from 0 to 1. */
typedef enum {
    URL_MATCH,
    FOLDER_RELEVANCE,
    FOLDER_NOVELTY,
    WORD_RELEVANCE,
    NAME_RELEVANCE,
    HAS_EXPANSION_TERM,
    ANCHOR_MATCH,
    CONTEXT_MATCH,
    CITATIONS,
    PARENT_SCORE,
    PARENT_RELEVANCE,
    SIBLING_RELEVANCE,
    BIAS,
    FEATURE_COUNT,
} Feature;

/* The model starts out with one weight for all features, since fitted ones find no more pages. With
 * this bias, a URL without evidence has a probability of 2%, and two full features make it 73%. */
#define INITIAL_WEIGHT 2.5F
#define INITIAL_BIAS (-4.0F)
/* Without learning, the crawl finds 28% fewer relevant pages on the tuning topics of
 * tests/bench/topics.py. */
#define LEARNING_RATE 0.2F

/* Bounds the cost of re-ranking. Each fetch earns this much work, counted in links. */
enum { WORK_PER_FETCH = 3000, WORK_PER_URL = 4 };

typedef struct {
    float sum;
    float count;
} Mean;

/* What is known of one URL. */
typedef struct {
    SgLinkMatch match;  /* The best of all links to it. */
    float parent_score; /* The best term_score of the pages that link to it. */
    Mean parents;       /* Of the topicality of the pages that link to it. */
    Mean siblings;      /* Of the mean topicality of the fetched targets of each of those. */
    float topicality;   /* Once it is fetched. */
    uint32_t citations; /* Pages that link to it outside their template. */
    uint32_t relevant_parents;
    /* URL numbers plus one, to count a page once however often it links here. */
    uint32_t last_parent;
    uint32_t last_citer;
    bool is_fetched;
    bool has_tokens;
    SgUrlTokens tokens;
} Candidate;

struct SgLinkScorer {
    const SgSiteBuilder *builder;
    bool reads_documents;
    GArray *candidates; /* By URL number. */
    GArray *outlinks;   /* The distinct URLs that each page links to, and then SG_NONE. */
    SgTokenStats *token_stats;
    float weights[FEATURE_COUNT];
    size_t work_budget;
};

SgLinkScorer *sg_link_scorer_new(const SgSiteBuilder *builder, bool reads_documents) {
    SgLinkScorer *scorer = g_new(SgLinkScorer, 1);
    *scorer = (SgLinkScorer){
        .builder = builder,
        .reads_documents = reads_documents,
        .candidates = g_array_new(FALSE, TRUE, sizeof(Candidate)),
        .outlinks = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .token_stats = sg_token_stats_new(),
    };
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        scorer->weights[feature] = feature == BIAS ? INITIAL_BIAS : INITIAL_WEIGHT;
    return scorer;
}

void sg_link_scorer_free(SgLinkScorer *scorer) {
    if (!scorer)
        return;
    g_array_unref(scorer->candidates);
    g_array_unref(scorer->outlinks);
    sg_token_stats_free(scorer->token_stats);
    g_free(scorer);
}

/* Valid until the builder has more URLs. `anchor` is used only if the URL is new. */
static Candidate *candidate_of(SgLinkScorer *scorer, uint32_t url, const char *anchor) {
    if (scorer->candidates->len < scorer->builder->urls->len)
        g_array_set_size(scorer->candidates, scorer->builder->urls->len);
    Candidate *candidate = &g_array_index(scorer->candidates, Candidate, url);
    if (!candidate->has_tokens)
        candidate->tokens =
            sg_url_tokens(sg_site_builder_record(scorer->builder, url)->url, anchor);
    candidate->has_tokens = true;
    return candidate;
}

/* Counts one more value of 0, so that a mean of few values is low. */
static float smoothed_mean(Mean mean) {
    return mean.sum / (mean.count + 1);
}

static void add_to_mean(Mean *mean, float value) {
    mean->sum += value;
    mean->count++;
}

/* The probability that the URL is a relevant page. Also fills in its `features`. */
static float predict(const SgLinkScorer *scorer, const Candidate *candidate,
                     float features[FEATURE_COUNT]) {
    SgTokenScores tokens = sg_token_scores(scorer->token_stats, &candidate->tokens);
    features[URL_MATCH] = candidate->match.url;
    features[FOLDER_RELEVANCE] = tokens.folder_relevance;
    features[FOLDER_NOVELTY] = tokens.folder_novelty;
    features[WORD_RELEVANCE] = tokens.word_relevance;
    features[NAME_RELEVANCE] = tokens.name_relevance;
    features[HAS_EXPANSION_TERM] = tokens.has_expansion_term;
    features[ANCHOR_MATCH] = candidate->match.anchor;
    features[CONTEXT_MATCH] = candidate->match.near;
    features[CITATIONS] = (float)candidate->citations / ((float)candidate->citations + 1);
    features[PARENT_SCORE] = candidate->parent_score;
    features[PARENT_RELEVANCE] = smoothed_mean(candidate->parents);
    features[SIBLING_RELEVANCE] = smoothed_mean(candidate->siblings);
    features[BIAS] = 1;
    float log_odds = 0;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        log_odds += scorer->weights[feature] * features[feature];
    return 1 / (1 + expf(-log_odds));
}

float sg_link_scorer_priority(SgLinkScorer *scorer, uint32_t url) {
    const Candidate *candidate = candidate_of(scorer, url, "");
    float features[FEATURE_COUNT];
    float probability = predict(scorer, candidate, features);
    if (candidate->tokens.is_file && !(candidate->tokens.is_document && scorer->reads_documents))
        return probability - 1; /* After all pages: it is never judged relevant. */
    return probability + sg_index_page_bonus(scorer->token_stats, &candidate->tokens);
}

void sg_link_scorer_learn(SgLinkScorer *scorer, uint32_t url, float topicality) {
    Candidate *candidate = candidate_of(scorer, url, "");
    float features[FEATURE_COUNT];
    float residual = topicality - predict(scorer, candidate, features);
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        scorer->weights[feature] += LEARNING_RATE * residual * features[feature];
    sg_token_stats_add(scorer->token_stats, &candidate->tokens, topicality);
    candidate->topicality = topicality;
    candidate->is_fetched = true;
    scorer->work_budget += WORK_PER_FETCH;
}

static void keep_best_match(Candidate *candidate, SgLinkMatch match) {
    candidate->match.url = fmaxf(candidate->match.url, match.url);
    candidate->match.anchor = fmaxf(candidate->match.anchor, match.anchor);
    candidate->match.near = fmaxf(candidate->match.near, match.near);
}

void sg_link_scorer_add_links(SgLinkScorer *scorer, uint32_t url, uint32_t first_link,
                              const SgPageAssessment *assessment) {
    const SgSiteBuilder *builder = scorer->builder;
    const SgJudgement *judgement = &assessment->judgement;
    for (uint32_t i = first_link; i < builder->links->len; i++) {
        const SgLink *link = &g_array_index(builder->links, SgLink, i);
        if (link->target == url)
            continue;
        Candidate *target = candidate_of(scorer, link->target, builder->texts->pdata[link->anchor]);
        keep_best_match(target, assessment->link_matches[i - first_link]);
        if (!(link->flags & SG_LINK_IN_TEMPLATE) && target->last_citer != url + 1) {
            target->last_citer = url + 1;
            target->citations++;
        }
        if (target->last_parent == url + 1)
            continue;
        target->last_parent = url + 1;
        target->parent_score = fmaxf(target->parent_score, judgement->term_score);
        add_to_mean(&target->parents, judgement->topicality);
        target->relevant_parents += judgement->relevance > 0;
        g_array_append_val(scorer->outlinks, link->target);
    }
    g_array_append_vals(scorer->outlinks, &(uint32_t){SG_NONE}, 1);
}

void sg_link_scorer_add_redirect(SgLinkScorer *scorer, uint32_t from, uint32_t to) {
    Candidate redirect = *candidate_of(scorer, from, "");
    Candidate *target = candidate_of(scorer, to, "");
    keep_best_match(target, redirect.match);
    target->parent_score = fmaxf(target->parent_score, redirect.parent_score);
    target->parents.sum += redirect.parents.sum;
    target->parents.count += redirect.parents.count;
    target->citations += redirect.citations;
}

void sg_link_scorer_set_expansion_terms(SgLinkScorer *scorer, const char *const *terms) {
    sg_token_stats_set_expansion_terms(scorer->token_stats, terms);
}

/* `siblings` are the URLs that one page links to. */
static void add_sibling_relevance(Candidate *all, const uint32_t *siblings, size_t count) {
    float topicality = 0;
    uint32_t fetched = 0;
    for (size_t i = 0; i < count; i++) {
        topicality += all[siblings[i]].topicality;
        fetched += all[siblings[i]].is_fetched;
    }
    for (size_t i = 0; fetched > 0 && i < count; i++)
        add_to_mean(&all[siblings[i]].siblings, topicality / (float)fetched);
}

bool sg_link_scorer_update_if_due(SgLinkScorer *scorer) {
    if (scorer->work_budget <
        scorer->outlinks->len + WORK_PER_URL * (size_t)scorer->candidates->len)
        return false;
    scorer->work_budget = 0;
    Candidate *all = (Candidate *)scorer->candidates->data;
    for (size_t url = 0; url < scorer->candidates->len; url++)
        all[url].siblings = (Mean){0};
    const uint32_t *urls = (uint32_t *)scorer->outlinks->data;
    for (size_t first = 0, end = 0; end < scorer->outlinks->len; end++) {
        if (urls[end] == SG_NONE) {
            add_sibling_relevance(all, urls + first, end - first);
            first = end + 1;
        }
    }
    return true;
}

void sg_link_scorer_explain(SgLinkScorer *scorer, uint32_t url, GString *reason) {
    const Candidate *candidate = candidate_of(scorer, url, "");
    if (candidate->match.url > 0)
        g_string_append(reason, "; its URL has a term");
    if (candidate->match.anchor > 0)
        g_string_append(reason, "; a link to it has a term");
    else if (candidate->match.near > 0)
        g_string_append(reason, "; a link to it stands near a term");
    if (candidate->relevant_parents > 0)
        g_string_append_printf(reason, "; %u relevant %s to it", candidate->relevant_parents,
                               candidate->relevant_parents == 1 ? "page links" : "pages link");
}
