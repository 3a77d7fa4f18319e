#include "search/pattern/scorer.h"

#include <string.h>

/* Relevance is BM25F's term frequency (Robertson and Zaragoza, 2009), summed over the conditions.
 * It takes no statistics from other pages, so a crawl can score a page as it arrives. */
#define BM25_K1 1.2
#define BM25_B 0.75
#define AVERAGE_PAGE_LENGTH 4000.0
#define FIELD_WEIGHT 3.0
#define TEMPLATE_WEIGHT 0.25 /* For navigation, headers and footers. */

enum { SENTENCE_LENGTH = 40 };

/* Bits that rank a piece as evidence, in rising importance. The bits from PER_CONDITION up to
 * MATCHES_ALONE count the conditions that it meets. */
enum {
    IS_SENTENCE = 1 << 0,
    IS_CONTENT = 1 << 1,
    PER_CONDITION = 1 << 2,
    MATCHES_ALONE = 1 << 28,
    IS_TEXT = 1 << 29,
    BEST_EVIDENCE = IS_TEXT | MATCHES_ALONE | IS_CONTENT | IS_SENTENCE,
};

typedef struct {
    double in_fields;
    double in_text;
    bool is_in_piece;
} Count;

struct SgScorer {
    const SgPatterns *query;
    const SgPattern *pattern;
    SgFinder *finder;
    SgText *line;
    Count *counts; /* By expression. */
    GArray *piece_hits;
    GString *evidence;
    uint16_t evidence_page;
    GArray *hits;
    unsigned quality; /* Of the evidence. */
};

SgScorer *sg_scorer_new(const SgPatterns *query, SgLanguages *languages, GHashTable *forms) {
    SgScorer *scorer = g_new(SgScorer, 1);
    *scorer = (SgScorer){
        .query = query,
        .pattern = sg_pattern_at(query, 0),
        .finder = sg_finder_new(query, languages, forms),
        .line = sg_text_new(),
        .counts = g_new(Count, query->expression_count),
        .piece_hits = g_array_new(FALSE, FALSE, sizeof(SgRange)),
        .evidence = g_string_new(NULL),
        .hits = g_array_new(FALSE, FALSE, sizeof(SgRange)),
    };
    return scorer;
}

void sg_scorer_free(SgScorer *scorer) {
    if (!scorer)
        return;
    sg_finder_free(scorer->finder);
    sg_text_free(scorer->line);
    g_free(scorer->counts);
    g_array_unref(scorer->piece_hits);
    g_string_free(scorer->evidence, TRUE);
    g_array_unref(scorer->hits);
    g_free(scorer);
}

static SgTruth test_on_page(const SgExpression *condition, void *data) {
    const Count *count = &((SgScorer *)data)->counts[condition->number];
    return count->in_fields + count->in_text > 0 ? SG_YES : SG_NO;
}

static SgTruth test_so_far(const SgExpression *condition, void *data) {
    SgTruth truth = test_on_page(condition, data);
    return truth == SG_NO && condition->kind != SG_EXPRESSION_FIELD ? SG_MAYBE : truth;
}

static SgTruth test_in_piece(const SgExpression *condition, void *data) {
    if (condition->kind == SG_EXPRESSION_FIELD)
        return test_on_page(condition, data);
    return ((SgScorer *)data)->counts[condition->number].is_in_piece ? SG_YES : SG_NO;
}

/* Returns whether the piece has it. A word without a field counts in the title too. */
static bool count_condition(SgScorer *scorer, const SgExpression *condition, const SgPiece *piece) {
    Count *count = &scorer->counts[condition->number];
    GArray *hits = scorer->piece_hits;
    guint before = hits->len;
    bool applies = condition->kind == SG_EXPRESSION_FIELD || piece->field == SG_IN_TEXT ||
                   piece->field == SG_IN_TITLE;
    count->is_in_piece =
        applies && sg_finder_find(scorer->finder, condition, condition->is_negated ? NULL : hits);
    if (count->is_in_piece && piece->field == SG_IN_TEXT)
        count->in_text += MAX(hits->len - before, 1) * (piece->flags ? TEMPLATE_WEIGHT : 1);
    else if (count->is_in_piece)
        count->in_fields += FIELD_WEIGHT;
    return count->is_in_piece;
}

static unsigned quality_of(SgScorer *scorer, const SgPiece *piece, unsigned conditions) {
    if (piece->field != SG_IN_TEXT)
        return conditions * PER_CONDITION;
    bool matches_alone =
        sg_expression_evaluate(scorer->pattern->expression, test_in_piece, scorer) == SG_YES;
    return IS_TEXT | (matches_alone ? MATCHES_ALONE : conditions * PER_CONDITION) |
           (piece->flags ? 0 : IS_CONTENT) | (piece->length >= SENTENCE_LENGTH ? IS_SENTENCE : 0);
}

static void read_piece(const SgPiece *piece, const GArray *candidates, void *data) {
    (void)candidates;
    SgScorer *scorer = data;
    g_array_set_size(scorer->piece_hits, 0);
    unsigned wanted = 0;
    for (size_t i = 0; i < scorer->pattern->conditions->len; i++) {
        const SgExpression *condition = scorer->pattern->conditions->pdata[i];
        wanted += count_condition(scorer, condition, piece) && !condition->is_negated;
    }
    unsigned quality = wanted ? quality_of(scorer, piece, wanted) : 0;
    if (quality <= scorer->quality)
        return;
    scorer->quality = quality;
    g_string_assign(scorer->evidence, piece->text);
    scorer->evidence_page = piece->page;
    GArray *previous_hits = scorer->hits;
    scorer->hits = scorer->piece_hits;
    scorer->piece_hits = previous_hits;
}

void sg_scorer_read(SgScorer *scorer, const char *url, const SgText *text) {
    memset(scorer->counts, 0, scorer->query->expression_count * sizeof(Count));
    scorer->quality = 0;
    g_string_truncate(scorer->evidence, 0);
    scorer->evidence_page = 0;
    g_array_set_size(scorer->hits, 0);
    sg_finder_visit_fields(scorer->finder, url, text, read_piece, scorer);
    sg_scorer_read_more(scorer, text);
}

void sg_scorer_read_more(SgScorer *scorer, const SgText *text) {
    sg_finder_visit_segments(scorer->finder, text, read_piece, scorer);
}

void sg_scorer_prune_segments(SgScorer *scorer, SgText *text) {
    sg_finder_prune_segments(scorer->finder, text);
}

void sg_scorer_read_line(SgScorer *scorer, const char *line, const char *language) {
    SgText *text = scorer->line;
    g_string_assign(text->language, language);
    g_string_assign(text->title, line);
    g_string_assign(text->anchors, line);
    g_string_assign(text->metas, line);
    sg_scorer_read(scorer, line, text);
}

bool sg_scorer_is_settled(SgScorer *scorer, SgNeed need) {
    SgTruth truth = sg_expression_evaluate(scorer->pattern->expression, test_so_far, scorer);
    if (truth != SG_YES)
        return truth == SG_NO;
    return need == SG_NEED_MATCH || (need == SG_NEED_EVIDENCE && scorer->quality == BEST_EVIDENCE);
}

bool sg_scorer_finish(SgScorer *scorer, size_t length, SgScore *score, GError **error) {
    sg_hits_merge(scorer->hits);
    *score = (SgScore){
        .matches =
            sg_expression_evaluate(scorer->pattern->expression, test_on_page, scorer) == SG_YES,
        .evidence = scorer->evidence->str,
        .evidence_page = scorer->evidence_page,
        .hits = scorer->hits,
    };
    double length_norm = 1 - BM25_B + BM25_B * (double)length / AVERAGE_PAGE_LENGTH;
    unsigned wanted = 0;
    for (size_t i = 0; i < scorer->pattern->conditions->len; i++) {
        const SgExpression *condition = scorer->pattern->conditions->pdata[i];
        if (condition->is_negated)
            continue;
        const Count *count = &scorer->counts[condition->number];
        double frequency = count->in_fields + count->in_text / length_norm;
        score->relevance += frequency * (BM25_K1 + 1) / (frequency + BM25_K1);
        score->coverage += frequency > 0;
        wanted++;
    }
    score->coverage /= MAX(wanted, 1);
    return sg_finder_check(scorer->finder, error);
}
