/* The weights were fitted to the links that were taken out of the documentation of PostgreSQL,
 * Python and SQLite, as tests/bench/cases/restructuring.py does. What differs from site to site
 * lies in the features, which are counts of the site's own habits. */
#include "restructure/suggest/topic/link_odds.h"

#include <math.h>

typedef struct {
    double weight;
    double value;
} Feature;

static double sum_of(const Feature *features, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += features[i].weight * features[i].value;
    return sum;
}

/* Few cases say little, so they are drawn towards `prior`. */
static double rate_of(SgLinkCounts counts, double prior) {
    static const double prior_cases = 5;
    return (counts.linked + prior_cases * prior) / (counts.linked + counts.unlinked + prior_cases);
}

static double logit(double probability) {
    return log(probability / (1 - probability));
}

double sg_odds_of_words(const SgHabits *habits, const SgLinkCandidate *candidate) {
    const SgMention *mention = candidate->mention;
    const SgSense *sense = candidate->sense;
    const SgPhraseUse *use = &habits->uses[mention->phrase];
    SgLinkCounts spelled = sg_counts_of_spelling(habits, mention, sense->page);
    double look = rate_of(sg_counts_of_context(habits, mention, sense, SG_BY_LOOK), 0.2);
    double before = rate_of(sg_counts_of_context(habits, mention, sense, SG_BY_WORD_BEFORE), look);
    double after = rate_of(sg_counts_of_context(habits, mention, sense, SG_BY_WORD_AFTER), look);
    bool is_new = spelled.linked == 0;
    const Feature features[] = {
        {-0.12, log1p(sense->linked)},
        {-0.43, log1p(sense->unlinked)},
        {0.94, log1p(spelled.linked)},
        {-0.59, log(MAX(spelled.unlinked, 1))},
        {-1.10, is_new},
        {1.36, log((sense->linked + 1.0) / (use->linked + 1.0))},
        {0.23, logit(look)},
        {-0.25, is_new * logit(look)},
        {0.66, logit(before)},
        {0.19, logit(after)},
        {1.61, (sense->kinds & (SG_NAME_TITLE | SG_NAME_TITLE_PART)) != 0},
        {-0.69, sense->coverage},
        {-0.14, (sense->kinds & SG_NAME_ANCHOR) != 0},
        {-0.57, sense->kinds == 0},
        {-0.24, sense->linked == 0 ? log(MAX(use->titles, 1)) : 0},
        {-0.38, sense->is_on_page},
        {-0.49, log(sg_phrase_at(habits->phrases, mention->phrase)->words)},
        {-1.27, (mention->written & SG_WRITTEN_IN_NAME) != 0},
        {-1.28, (mention->written & SG_WRITTEN_JOINED_LEFT) != 0},
    };
    return sum_of(features, G_N_ELEMENTS(features));
}

/* The Adamic-Adar index of two lists of neighbours: a shared one counts less the more it has.
 * `other_way` is the reverse of `graph`. */
static double shared_neighbours(const SgGraph *graph, const SgGraph *other_way, uint32_t a,
                                uint32_t b) {
    enum { MAX_LOOK_UPS = 200 };
    uint32_t fewer = sg_graph_outdegree(graph, a) < sg_graph_outdegree(graph, b) ? a : b;
    uint32_t count = MIN(sg_graph_outdegree(graph, fewer), MAX_LOOK_UPS);
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t neighbour = graph->target[graph->first[fewer] + i];
        if (sg_graph_find_edge(graph, fewer == a ? b : a, neighbour) != SG_NONE)
            sum += 1 / log(sg_graph_outdegree(other_way, neighbour));
    }
    return sum;
}

double sg_odds_of_pages(const SgHabits *habits, const SgLinkCandidate *candidate) {
    uint32_t source = candidate->source, target = candidate->sense->page;
    const SgGraph *links = habits->prose, *inlinks = sg_graph_reversed(links);
    const SgPageContent *pages = habits->text->content->pages;
    uint32_t own_title = habits->phrases->titles[source];
    const SgTextVectors *vectors = habits->text->vectors;
    double closeness = sqrt(sg_text_similarity(vectors, source, target));
    uint32_t last_word = sg_phrase_at(habits->phrases, candidate->mention->phrase)->term;
    bool is_plain = sg_is_plain_word(habits->phrases, candidate->mention);
    const Feature features[] = {
        {2.56, closeness},
        {-0.54, is_plain},
        {0.21, is_plain * closeness},
        {-0.35, sqrt(sg_term_weight(vectors, last_word, source))},
        {0.04, sqrt(sg_term_weight(vectors, last_word, target))},
        {0.87, sg_graph_find_edge(links, target, source) != SG_NONE},
        {0.11, log1p(shared_neighbours(links, inlinks, source, target))},
        {0.29, log1p(shared_neighbours(inlinks, links, source, target))},
        {0.78, log1p(sg_graph_outdegree(links, source))},
        {-0.07, log1p(sg_graph_outdegree(inlinks, target))},
        {-0.46, log1p(pages[source].own_words)},
        {0.14, log1p(pages[target].own_words)},
        {0.29, log1p(candidate->other_mentions)},
        {-0.42, own_title == candidate->mention->phrase},
        {-0.05, 1},
    };
    return sum_of(features, G_N_ELEMENTS(features));
}
