#include "search/pattern/finder.h"

#include "base/error.h"
#include "graph/address.h"
#include "search/pattern/near.h"
#include "search/pattern/term_scanner.h"

#include <stdlib.h>
#include <string.h>

struct SgFinder {
    const SgPatterns *patterns;
    const SgLanguages *languages;
    SgTermScanner *scanner;
    SgRegexScratch *regex;
    SgEntityFinder *entity_finder; /* NULL if no pattern has an entity. */

    char *url;
    const SgCountry *country;
    const SgExpression *runaway_regex; /* The first on this page. */
    bool *has_failed; /* By pattern: one of its regular expressions ran away on this page. */

    SgPiece piece;
    GArray *candidates;
    guint permanent_candidates; /* The first candidates: patterns with a regex or an entity. */
    bool *is_candidate;

    /* A label or an address can span segments, so entities are found in all of them at once. */
    const char *entity_text;
    size_t entity_text_length;
    const GArray *entities; /* NULL until they are needed. */
    guint next_entity;      /* Entities before this one end before the current piece. */
};

static void add_candidate(SgFinder *finder, uint32_t pattern) {
    if (!finder->is_candidate[pattern])
        g_array_append_val(finder->candidates, pattern);
    finder->is_candidate[pattern] = true;
}

SgFinder *sg_finder_new(const SgPatterns *patterns, SgLanguages *languages, GHashTable *forms) {
    SgFinder *finder = g_new(SgFinder, 1);
    *finder = (SgFinder){
        .patterns = patterns,
        .languages = languages,
        .scanner = sg_term_scanner_new(patterns, languages, forms),
        .regex = sg_regex_scratch_new(),
        .entity_finder = patterns->entities ? sg_entity_finder_new() : NULL,
        .candidates = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .has_failed = g_new0(bool, patterns->items->len + 1),
        .is_candidate = g_new0(bool, patterns->items->len + 1),
    };
    for (uint32_t i = 0; i < patterns->items->len; i++)
        if (sg_pattern_at(patterns, i)->has_regex_or_entity)
            add_candidate(finder, i);
    finder->permanent_candidates = finder->candidates->len;
    return finder;
}

void sg_finder_free(SgFinder *finder) {
    sg_term_scanner_free(finder->scanner);
    sg_regex_scratch_free(finder->regex);
    g_clear_pointer(&finder->entity_finder, sg_entity_finder_free);
    g_free(finder->url);
    g_array_unref(finder->candidates);
    g_free(finder->is_candidate);
    g_free(finder->has_failed);
    g_free(finder);
}

static void set_entity_text(SgFinder *finder, const char *text, size_t length) {
    finder->entity_text = text;
    finder->entity_text_length = length;
    finder->entities = NULL;
    finder->next_entity = 0;
}

static void load_piece(SgFinder *finder, SgPiece piece) {
    GArray *candidates = finder->candidates;
    for (guint i = finder->permanent_candidates; i < candidates->len; i++)
        finder->is_candidate[g_array_index(candidates, uint32_t, i)] = false;
    g_array_set_size(candidates, finder->permanent_candidates);
    finder->piece = piece;
    const GArray *terms = sg_term_scanner_read(finder->scanner, piece.text, piece.length);
    for (size_t i = 0; i < terms->len; i++)
        add_candidate(finder, g_array_index(finder->patterns->pattern_of_term, uint32_t,
                                            g_array_index(terms, uint32_t, i)));
}

void sg_finder_visit_fields(SgFinder *finder, const char *url, const SgText *text,
                            SgPieceVisitor visit, void *data) {
    g_free(finder->url);
    finder->url = g_strdup(url);
    if (finder->runaway_regex)
        memset(finder->has_failed, 0, finder->patterns->items->len);
    finder->runaway_regex = NULL;
    finder->country =
        finder->entity_finder
            ? sg_country_of_page(sg_languages_tag(finder->languages, text->language->str), url)
            : NULL;
    sg_term_scanner_set_language(finder->scanner, text->language->str);

    unsigned fields = finder->patterns->fields | 1U << SG_IN_TITLE;
    g_autofree char *readable = fields & 1U << SG_IN_URL ? sg_decoded_url(url) : g_strdup("");
    const struct {
        const char *texts;
        size_t length;
    } lists[] = {
        [SG_IN_TITLE] = {text->title->str, MAX(text->title->len, 1)},
        [SG_IN_URL] = {readable, strlen(readable)},
        [SG_IN_ANCHOR] = {text->anchors->str, text->anchors->len},
        [SG_IN_META] = {text->metas->str, text->metas->len},
    };
    for (SgPageField field = 0; field < SG_IN_TEXT; field++) {
        const char *end = lists[field].texts + (fields & 1U << field ? lists[field].length : 0);
        for (const char *at = lists[field].texts; at < end; at += finder->piece.length + 1) {
            load_piece(finder, (SgPiece){field, at, (uint32_t)strlen(at), 0, 0});
            set_entity_text(finder, at, finder->piece.length);
            visit(&finder->piece, finder->candidates, data);
        }
    }
}

static void load_segment(SgFinder *finder, const SgText *text, const SgSegment *segment) {
    load_piece(finder, (SgPiece){SG_IN_TEXT, text->content->str + segment->start, segment->length,
                                 segment->flags, segment->page});
}

void sg_finder_visit_segments(SgFinder *finder, const SgText *text, SgPieceVisitor visit,
                              void *data) {
    set_entity_text(finder, text->content->str, text->content->len);
    for (size_t i = 0; i < text->segments->len; i++) {
        load_segment(finder, text, &g_array_index(text->segments, SgSegment, i));
        if (finder->candidates->len > 0)
            visit(&finder->piece, finder->candidates, data);
    }
}

void sg_finder_prune_segments(SgFinder *finder, SgText *text) {
    sg_term_scanner_set_language(finder->scanner, text->language->str);
    SgSegment *segments = (SgSegment *)text->segments->data;
    guint kept = 0;
    for (guint i = 0; i < text->segments->len; i++) {
        load_segment(finder, text, &segments[i]);
        if (finder->candidates->len > 0)
            segments[kept++] = segments[i];
    }
    g_array_set_size(text->segments, kept);
}

static int compare_positions(const void *position, const void *occurrence) {
    uint32_t a = *(const uint32_t *)position;
    uint32_t b = ((const SgTermOccurrence *)occurrence)->position;
    return (a > b) - (a < b);
}

/* Extends `hit` by `term`, if that is the word at `position`. */
static bool extend_hit(const SgFinder *finder, const SgTerm *term, uint32_t position,
                       SgRange *hit) {
    const GArray *occurrences = sg_term_scanner_occurrences(finder->scanner, term);
    const SgTermOccurrence *found = occurrences->len
                                        ? bsearch(&position, occurrences->data, occurrences->len,
                                                  sizeof(SgTermOccurrence), compare_positions)
                                        : NULL;
    const char *text = finder->piece.text;
    /* A line break in the source of a Chinese page has become a space. */
    if (!found || (term->is_joined && found->range.start > hit->end + (text[hit->end] == ' ')))
        return false;
    size_t tail = strlen(term->tail);
    hit->end = found->range.end + (uint32_t)tail;
    return strncmp(text + found->range.end, term->tail, tail) == 0;
}

static bool find_words(const SgFinder *finder, const GArray *terms, GArray *hits) {
    const SgTerm *first = &g_array_index(terms, SgTerm, 0);
    const GArray *starts = sg_term_scanner_occurrences(finder->scanner, first);
    bool found = false;
    for (size_t i = 0; i < starts->len && (hits || !found); i++) {
        const SgTermOccurrence *start = &g_array_index(starts, SgTermOccurrence, i);
        SgRange hit = start->range;
        uint32_t count = 0;
        while (count < terms->len &&
               extend_hit(finder, first + count, start->position + count, &hit))
            count++;
        found |= count == terms->len;
        if (count == terms->len && hits)
            g_array_append_val(hits, hit);
    }
    return found;
}

static size_t pattern_of(const SgFinder *finder, const SgExpression *expression) {
    size_t index = finder->patterns->items->len - 1;
    while (sg_pattern_at(finder->patterns, index)->expression->number > expression->number)
        index--;
    return index;
}

static bool find_regex(SgFinder *finder, const SgExpression *expression, GArray *hits) {
    bool found = false;
    size_t start;
    size_t end = 0;
    if (finder->runaway_regex && finder->has_failed[pattern_of(finder, expression)])
        return false;
    while (hits || !found) {
        SgRegexResult result = (found ? sg_regex_continue : sg_regex_next)(
            expression->regex, finder->regex, finder->piece.text, finder->piece.length, &start,
            &end);
        if (result == SG_REGEX_RUNAWAY) {
            finder->runaway_regex = finder->runaway_regex ? finder->runaway_regex : expression;
            finder->has_failed[pattern_of(finder, expression)] = true;
        }
        if (result != SG_REGEX_FOUND)
            break;
        found = true;
        if (hits)
            g_array_append_vals(hits, &(SgRange){(uint32_t)start, (uint32_t)end}, 1);
    }
    return found;
}

static bool find_entities(SgFinder *finder, SgEntityTypes types, GArray *hits) {
    if (!finder->entities)
        finder->entities =
            sg_entities_find(finder->entity_finder, finder->entity_text, finder->entity_text_length,
                             finder->country, finder->patterns->entities);
    uint32_t start = (uint32_t)(finder->piece.text - finder->entity_text);
    uint32_t end = start + finder->piece.length;
    const SgEntity *entities = (const SgEntity *)finder->entities->data;
    guint count = finder->entities->len;
    while (finder->next_entity < count && entities[finder->next_entity].end <= start)
        finder->next_entity++;
    bool found = false;
    for (guint i = finder->next_entity; i < count && entities[i].start < end; i++) {
        if (!(types & 1U << entities[i].type) || entities[i].end <= start)
            continue;
        found = true;
        SgRange hit = {MAX(entities[i].start, start) - start, MIN(entities[i].end, end) - start};
        if (hits)
            g_array_append_val(hits, hit);
    }
    return found;
}

static bool find_near(SgFinder *finder, const SgExpression *near, GArray *hits) {
    g_autoptr(GArray) left = g_array_new(FALSE, FALSE, sizeof(SgRange));
    g_autoptr(GArray) right = g_array_new(FALSE, FALSE, sizeof(SgRange));
    return sg_finder_find(finder, sg_operand(near, 0), left) &&
           sg_finder_find(finder, sg_operand(near, 1), right) &&
           sg_find_near_hits(finder->piece.text, left, right, near->distance, hits);
}

static bool find_any(SgFinder *finder, const SgExpression *either, GArray *hits) {
    bool found = false;
    for (size_t i = 0; i < either->operands->len && (hits || !found); i++)
        found |= sg_finder_find(finder, sg_operand(either, i), hits);
    return found;
}

typedef struct {
    SgFinder *finder;
    GArray *hits;
} FieldSearch;

static SgTruth test_in_field(const SgExpression *condition, void *data) {
    return sg_finder_find(((FieldSearch *)data)->finder, condition, NULL) ? SG_YES : SG_NO;
}

static void add_hits_in_field(const SgExpression *condition, void *data) {
    const FieldSearch *search = data;
    sg_finder_find(search->finder, condition, search->hits);
}

/* For an AND or NOT inside a field, as in title:(a NOT b). */
static bool find_boolean_in_field(SgFinder *finder, const SgExpression *expression, GArray *hits) {
    FieldSearch search = {finder, hits};
    bool found = sg_expression_evaluate(expression, test_in_field, &search) == SG_YES;
    if (found && hits)
        sg_expression_visit_satisfying(expression, test_in_field, add_hits_in_field, &search);
    return found;
}

bool sg_finder_find(SgFinder *finder, const SgExpression *condition, GArray *hits) {
    switch (condition->kind) {
    case SG_EXPRESSION_WORDS:
        return find_words(finder, condition->terms, hits);
    case SG_EXPRESSION_REGEX:
        return find_regex(finder, condition, hits);
    case SG_EXPRESSION_ENTITY:
        return find_entities(finder, condition->entities, hits);
    case SG_EXPRESSION_NEAR:
        return find_near(finder, condition, hits);
    case SG_EXPRESSION_FIELD:
        return finder->piece.field == condition->field &&
               sg_finder_find(finder, sg_operand(condition, 0), hits);
    case SG_EXPRESSION_OR:
        return find_any(finder, condition, hits);
    default:
        return find_boolean_in_field(finder, condition, hits);
    }
}

void sg_hits_merge(GArray *hits) {
    g_array_sort(hits, sg_compare_ranges);
    SgRange *ranges = (SgRange *)hits->data;
    guint count = 0;
    for (guint i = 0; i < hits->len; i++) {
        if (count > 0 && ranges[i].start <= ranges[count - 1].end)
            ranges[count - 1].end = MAX(ranges[count - 1].end, ranges[i].end);
        else
            ranges[count++] = ranges[i];
    }
    g_array_set_size(hits, count);
}

bool sg_finder_check(const SgFinder *finder, GError **error) {
    if (!finder->runaway_regex)
        return true;
    size_t index = pattern_of(finder, finder->runaway_regex);
    return sg_fail(error,
                   "%s: the regular expression /%s/ took too many steps on %s; simplify its "
                   "nested or open-ended repeats",
                   sg_pattern_at(finder->patterns, index)->origin,
                   sg_regex_source(finder->runaway_regex->regex), finder->url);
}

bool sg_finder_has_failed(const SgFinder *finder, uint32_t pattern) {
    return finder->has_failed[pattern];
}
