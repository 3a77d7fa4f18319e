#include "crawl/focus/link_scorer.h"

#include "crawl/focus/url_tokens.h"

#include <math.h>

typedef enum {
    URL,
    FOLDER,  /* How the pages in its folders have proved. */
    UNTRIED, /* Few of them have been fetched. */
    WORDS,   /* How the words of its name and first link have proved. */
    NAME,    /* The same for its whole name. */
    TERMS,   /* One of those words marks the relevant pages. */
    ANCHOR,
    NEAR,
    PARTS,            /* Links name many places in it, so it is long. */
    PARTS_WITH_TERMS, /* Those links show terms. */
    CITED,            /* Pages link to it outside their menus. */
    PARENT,
    LINKAGE,
    SIBLINGS,
    BIAS,
    SIGNAL_COUNT,
} Signal;

/* Fitted to the tuning topics of tests/bench/topics.py. */
static const float first_weights[SIGNAL_COUNT] = {
    [URL] = 2.8F,   [FOLDER] = 2.2F, [UNTRIED] = 0.8F, [WORDS] = 4.4F,    [NAME] = 3,
    [TERMS] = 1,    [ANCHOR] = 3.4F, [NEAR] = 2.6F,    [PARTS] = 2.1F,    [PARTS_WITH_TERMS] = 2.5F,
    [CITED] = 2.8F, [PARENT] = 1.6F, [LINKAGE] = 1.5F, [SIBLINGS] = 2.5F, [BIAS] = -4,
};

#define LEARNING_RATE 0.2F
#define LEAST_WEIGHT 0.1F
#define COST_OF_A_CLICK 0.03F
#define COST_OF_A_FILE 4.0F

/* The links that a page pays the review of. The first pages teach the most. */
enum { FIRST_PAGES = 2000, CREDIT_OF_A_FIRST_PAGE = 20000, CREDIT_OF_A_PAGE = 3000 };

/* A weighted mean, in the making. */
typedef struct {
    float sum;
    float weight;
} Mean;

typedef struct {
    SgLinkMatch link_matches; /* The best of all links to it. */
    float parent;             /* The promise of the best page that links to it. */
    Mean linkage;             /* Of the topicality of the pages that link to it. */
    Mean siblings;            /* Of the share of relevant pages among their children. */
    float topicality;
    uint32_t parts;
    uint32_t parts_with_terms;
    uint32_t citations;
    uint32_t relevant_parents;
    /* To count a page, and a run of links to one place, once. */
    uint32_t last_parent; /* Plus one. */
    uint32_t last_citer;  /* Plus one. */
    uint32_t last_fragment;
    uint16_t clicks;
    bool has_clicks;
    bool is_judged;
    bool has_tokens;
    SgUrlTokens tokens;
} Lead;

struct SgLinkScorer {
    const SgSiteBuilder *builder;
    GArray *scorer;
    GArray *families; /* The distinct URLs that each page links to, and then SG_NONE. */
    SgTokenTallies *tallies;
    float weights[SIGNAL_COUNT];
    size_t judged;
    size_t credit;
};

SgLinkScorer *sg_link_scorer_new(const SgSiteBuilder *builder) {
    SgLinkScorer *scorer = g_new(SgLinkScorer, 1);
    *scorer = (SgLinkScorer){
        .builder = builder,
        .scorer = g_array_new(FALSE, TRUE, sizeof(Lead)),
        .families = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .tallies = sg_token_tallies_new(),
    };
    memcpy(scorer->weights, first_weights, sizeof first_weights);
    return scorer;
}

void sg_link_scorer_free(SgLinkScorer *scorer) {
    if (!scorer)
        return;
    g_array_unref(scorer->scorer);
    g_array_unref(scorer->families);
    sg_token_tallies_free(scorer->tallies);
    g_free(scorer);
}

/* Valid until the builder has more URLs. `anchor` is that of the first link to it. */
static Lead *lead_of(SgLinkScorer *scorer, uint32_t url, const char *anchor) {
    if (scorer->scorer->len < scorer->builder->urls->len)
        g_array_set_size(scorer->scorer, scorer->builder->urls->len);
    Lead *lead = &g_array_index(scorer->scorer, Lead, url);
    if (!lead->has_tokens)
        lead->tokens = sg_url_tokens(sg_site_builder_record(scorer->builder, url)->url, anchor);
    lead->has_tokens = true;
    return lead;
}

/* From 0 towards 1, and a half at `half`. */
static float saturated(uint32_t count, float half) {
    return (float)count / ((float)count + half);
}

/* `doubt` is the weight of a 0 that is taken to have come first. */
static float mean_of(Mean mean, float doubt) {
    return mean.sum / (mean.weight + doubt);
}

static void add_to_mean(Mean *mean, float value, float weight) {
    mean->sum += weight * value;
    mean->weight += weight;
}

static float log_odds(const SgLinkScorer *scorer, const Lead *lead, const SgTokenRecord *record,
                      float signals[SIGNAL_COUNT]) {
    signals[URL] = lead->link_matches.url;
    signals[FOLDER] = sqrtf(record->of_folder);
    signals[UNTRIED] = record->is_untried;
    signals[WORDS] = record->of_words;
    signals[NAME] = record->of_name;
    signals[TERMS] = record->has_term;
    signals[ANCHOR] = lead->link_matches.anchor;
    signals[NEAR] = lead->link_matches.near;
    signals[PARTS] = saturated(lead->parts, 10);
    signals[PARTS_WITH_TERMS] = saturated(lead->parts_with_terms, 1);
    signals[CITED] = saturated(lead->citations, 3);
    signals[PARENT] = lead->parent;
    signals[LINKAGE] = mean_of(lead->linkage, 0.5F);
    signals[SIBLINGS] = mean_of(lead->siblings, 0.2F);
    signals[BIAS] = 1;
    float sum = 0;
    for (Signal signal = 0; signal < SIGNAL_COUNT; signal++)
        sum += scorer->weights[signal] * signals[signal];
    return sum;
}

static float chance_of(float log_odds) {
    return 1 / (1 + expf(-log_odds));
}

float sg_link_scorer_priority(SgLinkScorer *scorer, uint32_t url) {
    const Lead *lead = lead_of(scorer, url, "");
    SgTokenRecord record = sg_token_record(scorer->tallies, &lead->tokens);
    float signals[SIGNAL_COUNT];
    float odds = log_odds(scorer, lead, &record, signals) - COST_OF_A_CLICK * (float)lead->clicks;
    return lead->tokens.is_file ? chance_of(odds - COST_OF_A_FILE)
                                : chance_of(odds) + record.prospect;
}

void sg_link_scorer_learn(SgLinkScorer *scorer, uint32_t url, float topicality) {
    Lead *lead = lead_of(scorer, url, "");
    SgTokenRecord record = sg_token_record(scorer->tallies, &lead->tokens);
    float signals[SIGNAL_COUNT];
    float surprise = topicality - chance_of(log_odds(scorer, lead, &record, signals));
    for (Signal signal = 0; signal < SIGNAL_COUNT; signal++) {
        float weight = scorer->weights[signal] + LEARNING_RATE * surprise * signals[signal];
        scorer->weights[signal] = signal == BIAS ? weight : fmaxf(weight, LEAST_WEIGHT);
    }
    sg_token_tallies_add(scorer->tallies, &lead->tokens, topicality);
    lead->topicality = topicality;
    lead->is_judged = true;
    scorer->credit += scorer->judged++ < FIRST_PAGES ? CREDIT_OF_A_FIRST_PAGE : CREDIT_OF_A_PAGE;
}

static void add_clues(Lead *lead, SgLinkMatch link_matches) {
    lead->link_matches.url = fmaxf(lead->link_matches.url, link_matches.url);
    lead->link_matches.anchor = fmaxf(lead->link_matches.anchor, link_matches.anchor);
    lead->link_matches.near = fmaxf(lead->link_matches.near, link_matches.near);
}

static void note_clicks(Lead *lead, unsigned clicks) {
    if (!lead->has_clicks || clicks < lead->clicks)
        lead->clicks = (uint16_t)MIN(clicks, UINT16_MAX);
    lead->has_clicks = true;
}

static void note_link(Lead *lead, const SgLink *link, SgLinkMatch link_matches) {
    add_clues(lead, link_matches);
    if (link->fragment && link->fragment != lead->last_fragment) {
        lead->last_fragment = link->fragment;
        lead->parts++;
        lead->parts_with_terms += link_matches.anchor + link_matches.near > 0;
    }
    if (!(link->flags & SG_LINK_IN_TEMPLATE) && lead->last_citer != link->source + 1) {
        lead->last_citer = link->source + 1;
        lead->citations++;
    }
}

/* A page with few links says more of each. */
static float say_of_family(size_t children) {
    return fminf(1, 4 / sqrtf((float)children + 1));
}

void sg_link_scorer_add_links(SgLinkScorer *scorer, uint32_t url, uint32_t first_link,
                              const SgPageAssessment *assessment) {
    const SgSiteBuilder *builder = scorer->builder;
    const SgJudgement *judgement = &assessment->judgement;
    Lead page = *lead_of(scorer, url, "");
    size_t first_child = scorer->families->len;
    for (uint32_t i = first_link; i < builder->links->len; i++) {
        const SgLink *link = &g_array_index(builder->links, SgLink, i);
        if (link->target == url)
            continue;
        Lead *lead = lead_of(scorer, link->target, builder->texts->pdata[link->anchor]);
        note_link(lead, link, assessment->link_matches[i - first_link]);
        note_clicks(lead, page.clicks + 1U);
        if (lead->last_parent != url + 1)
            g_array_append_val(scorer->families, link->target);
        lead->last_parent = url + 1;
    }
    float say = say_of_family(scorer->families->len - first_child);
    for (size_t i = first_child; i < scorer->families->len; i++) {
        Lead *lead = lead_of(scorer, g_array_index(scorer->families, uint32_t, i), "");
        lead->parent = fmaxf(lead->parent, judgement->term_score * say);
        add_to_mean(&lead->linkage, page.topicality, say);
        lead->relevant_parents += judgement->relevance > 0;
    }
    g_array_append_vals(scorer->families, &(uint32_t){SG_NONE}, 1);
}

void sg_link_scorer_add_redirect(SgLinkScorer *scorer, uint32_t from, uint32_t to) {
    Lead redirect = *lead_of(scorer, from, "");
    Lead *lead = lead_of(scorer, to, "");
    add_clues(lead, redirect.link_matches);
    note_clicks(lead, redirect.clicks);
    lead->parent = fmaxf(lead->parent, redirect.parent);
    lead->linkage.sum += redirect.linkage.sum;
    lead->linkage.weight += redirect.linkage.weight;
    lead->citations += redirect.citations;
}

void sg_link_scorer_set_expansion_terms(SgLinkScorer *scorer, const char *const *terms) {
    sg_token_tallies_set_terms(scorer->tallies, terms);
}

static void review_family(Lead *all, const uint32_t *children, size_t count) {
    float relevant = 0;
    uint32_t judged = 0;
    for (size_t i = 0; i < count; i++) {
        relevant += all[children[i]].topicality;
        judged += all[children[i]].is_judged;
    }
    float say = say_of_family(count) * saturated(judged, 2);
    for (size_t i = 0; judged > 0 && i < count; i++)
        add_to_mean(&all[children[i]].siblings, relevant / (float)judged, say * say);
}

bool sg_link_scorer_update_if_due(SgLinkScorer *scorer) {
    if (scorer->credit < scorer->families->len + 4 * (size_t)scorer->scorer->len)
        return false;
    scorer->credit = 0;
    Lead *all = (Lead *)scorer->scorer->data;
    for (size_t url = 0; url < scorer->scorer->len; url++)
        all[url].siblings = (Mean){0};
    const uint32_t *urls = (uint32_t *)scorer->families->data;
    for (size_t first = 0, end = 0; end < scorer->families->len; end++) {
        if (urls[end] == SG_NONE) {
            review_family(all, urls + first, end - first);
            first = end + 1;
        }
    }
    return true;
}

void sg_link_scorer_explain(SgLinkScorer *scorer, uint32_t url, GString *reason) {
    const Lead *lead = lead_of(scorer, url, "");
    if (lead->link_matches.url > 0)
        g_string_append(reason, "; its URL has a term");
    if (lead->link_matches.anchor > 0)
        g_string_append(reason, "; a link to it has a term");
    else if (lead->link_matches.near > 0)
        g_string_append(reason, "; a link to it stands near a term");
    if (lead->relevant_parents > 0)
        g_string_append_printf(reason, "; %u relevant %s to it", lead->relevant_parents,
                               lead->relevant_parents == 1 ? "page links" : "pages link");
}
