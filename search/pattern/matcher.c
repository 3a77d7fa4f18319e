/* A field condition applies to the whole page, so `url:news flood` matches the segments with
 * "flood" on pages with such a URL. If the field conditions alone satisfy a pattern, the texts of
 * those fields are the matches. */
#include "search/pattern/matcher.h"

#include "page/link_flags.h"
#include "search/dates/deadlines.h"

#include <string.h>

struct SgMatcher {
    const SgPatterns *patterns;
    SgFinder *finder;
    GArray *hits;
    /* By expression: the field conditions that the page meets, and, in patterns with fields, the
     * negated conditions found anywhere in its text. */
    bool *is_on_page;
    bool *is_satisfying;
    bool fields_alone_match;

    const char *url;
    const SgText *text;
    SgDeadlines *deadlines; /* They are read at the page's first match. */
    bool has_deadlines;

    void (*visit)(const SgMatch *match, void *data);
    void *data;
};

SgMatcher *sg_matcher_new(const SgPatterns *patterns, SgLanguages *languages) {
    SgMatcher *matcher = g_new(SgMatcher, 1);
    *matcher = (SgMatcher){
        .patterns = patterns,
        .finder = sg_finder_new(patterns, languages, NULL),
        .hits = g_array_new(FALSE, FALSE, sizeof(SgRange)),
        .deadlines = sg_deadlines_new(),
        .is_on_page = g_new(bool, patterns->expression_count + 1),
        .is_satisfying = g_new(bool, patterns->expression_count + 1),
    };
    return matcher;
}

void sg_matcher_free(SgMatcher *matcher) {
    if (!matcher)
        return;
    sg_finder_free(matcher->finder);
    g_array_unref(matcher->hits);
    sg_deadlines_free(matcher->deadlines);
    g_free(matcher->is_on_page);
    g_free(matcher->is_satisfying);
    g_free(matcher);
}

static SgDate deadline_of(SgMatcher *matcher, const SgPiece *piece) {
    if (piece->flags & SG_LINK_IN_TEMPLATE || piece->field == SG_IN_ANCHOR)
        return 0;
    if (!matcher->has_deadlines)
        sg_deadlines_read(matcher->deadlines, matcher->url, matcher->text);
    matcher->has_deadlines = true;
    if (piece->field != SG_IN_TEXT)
        return sg_deadline_of_page(matcher->deadlines);
    return sg_deadline_of_segment(matcher->deadlines,
                                  (uint32_t)(piece->text - matcher->text->content->str));
}

static void emit_match(SgMatcher *matcher, uint32_t pattern, const SgPiece *piece) {
    GArray *hits = matcher->hits;
    sg_hits_merge(hits);
    matcher->visit(&(SgMatch){pattern, *piece, (const SgRange *)hits->data, hits->len,
                              deadline_of(matcher, piece)},
                   matcher->data);
    g_array_set_size(hits, 0);
}

static void record_page_conditions(SgMatcher *matcher, const SgPattern *pattern,
                                   const SgPiece *piece) {
    for (size_t i = 0; pattern->fields && i < pattern->conditions->len; i++) {
        const SgExpression *condition = pattern->conditions->pdata[i];
        bool *is_on_page = &matcher->is_on_page[condition->number];
        if (!*is_on_page && (condition->kind == SG_EXPRESSION_FIELD ||
                             (condition->is_negated && piece->field == SG_IN_TEXT)))
            *is_on_page = sg_finder_find(matcher->finder, condition, NULL);
    }
}

static void record_field_conditions(const SgPiece *piece, const GArray *candidates, void *data) {
    (void)candidates;
    SgMatcher *matcher = data;
    for (size_t i = 0; i < matcher->patterns->items->len; i++)
        record_page_conditions(matcher, sg_pattern_at(matcher->patterns, i), piece);
}

static SgTruth test_on_page(const SgExpression *condition, void *data) {
    return ((SgMatcher *)data)->is_on_page[condition->number] ? SG_YES : SG_NO;
}

static SgTruth test_in_segment(const SgExpression *condition, void *data) {
    if (condition->kind == SG_EXPRESSION_FIELD)
        return test_on_page(condition, data);
    return sg_finder_find(((SgMatcher *)data)->finder, condition, NULL) ? SG_YES : SG_NO;
}

static void add_hits(const SgExpression *condition, void *data) {
    SgMatcher *matcher = data;
    sg_finder_find(matcher->finder, condition, matcher->hits);
}

static void match_segment(const SgPiece *piece, const GArray *candidates, void *data) {
    SgMatcher *matcher = data;
    for (size_t i = 0; i < candidates->len; i++) {
        uint32_t index = g_array_index(candidates, uint32_t, i);
        const SgPattern *pattern = sg_pattern_at(matcher->patterns, index);
        record_page_conditions(matcher, pattern, piece);
        sg_expression_visit_satisfying(pattern->expression, test_in_segment, add_hits, matcher);
        if (matcher->hits->len > 0)
            emit_match(matcher, index, piece);
    }
}

static void mark_satisfying(const SgExpression *condition, void *data) {
    SgMatcher *matcher = data;
    matcher->fields_alone_match = matcher->is_satisfying[condition->number] = true;
}

static void match_field(const SgPiece *piece, const GArray *candidates, void *data) {
    (void)candidates;
    SgMatcher *matcher = data;
    for (uint32_t index = 0; index < matcher->patterns->items->len; index++) {
        const GPtrArray *conditions = sg_pattern_at(matcher->patterns, index)->conditions;
        bool found = false;
        for (size_t i = 0; i < conditions->len; i++) {
            const SgExpression *condition = conditions->pdata[i];
            if (matcher->is_satisfying[condition->number])
                found |= sg_finder_find(matcher->finder, condition, matcher->hits);
        }
        if (found)
            emit_match(matcher, index, piece);
    }
}

bool sg_matcher_match(SgMatcher *matcher, const char *url, const SgText *text,
                      void (*visit)(const SgMatch *match, void *data), void *data, GError **error) {
    const SgPatterns *patterns = matcher->patterns;
    memset(matcher->is_on_page, 0, patterns->expression_count);
    memset(matcher->is_satisfying, 0, patterns->expression_count);
    matcher->fields_alone_match = false;
    matcher->url = url;
    matcher->text = text;
    matcher->has_deadlines = false;
    matcher->visit = visit;
    matcher->data = data;
    sg_finder_visit_fields(matcher->finder, url, text, record_field_conditions, matcher);
    sg_finder_visit_segments(matcher->finder, text, match_segment, matcher);

    for (size_t i = 0; patterns->fields && i < patterns->items->len; i++)
        sg_expression_visit_satisfying(sg_pattern_at(patterns, i)->expression, test_on_page,
                                       mark_satisfying, matcher);
    if (matcher->fields_alone_match)
        sg_finder_visit_fields(matcher->finder, url, text, match_field, matcher);
    return sg_finder_check(matcher->finder, error);
}

bool sg_matcher_has_failed(const SgMatcher *matcher, uint32_t pattern) {
    return sg_finder_has_failed(matcher->finder, pattern);
}
