#include "search/pattern/patterns.h"

#include "base/error.h"
#include "base/located_error.h"
#include "graph/text_file.h"
#include "search/pattern/parser.h"
#include "search/pattern/tokens.h"

#include <string.h>

static void pattern_free(void *data) {
    SgPattern *pattern = data;
    g_free(pattern->name);
    g_free(pattern->origin);
    sg_expression_free(pattern->expression);
    g_ptr_array_unref(pattern->conditions);
    g_free(pattern);
}

static SgPatterns *patterns_new(void) {
    SgPatterns *patterns = g_new0(SgPatterns, 1);
    patterns->items = g_ptr_array_new_with_free_func(pattern_free);
    patterns->terms = g_ptr_array_new();
    patterns->pattern_of_term = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    return patterns;
}

void sg_patterns_free(SgPatterns *patterns) {
    if (!patterns)
        return;
    g_ptr_array_unref(patterns->items);
    g_ptr_array_unref(patterns->terms);
    g_array_unref(patterns->pattern_of_term);
    g_free(patterns);
}

/* Numbers the expressions and terms of `pattern`, which is about to be added. A NOT outside a field
 * does not negate what is inside it. */
static void register_expression(SgPatterns *patterns, SgPattern *pattern, SgExpression *expression,
                                bool is_negated, bool is_top_level) {
    SgExpressionKind kind = expression->kind;
    bool is_condition = kind > SG_EXPRESSION_NOT;
    expression->number = patterns->expression_count++;
    expression->is_negated = is_negated;
    if (is_condition && is_top_level)
        g_ptr_array_add(pattern->conditions, expression);
    pattern->fields |= kind == SG_EXPRESSION_FIELD ? 1U << expression->field : 0;
    pattern->has_regex_or_entity |= kind == SG_EXPRESSION_REGEX || kind == SG_EXPRESSION_ENTITY;
    patterns->entities |= expression->entities & SG_ENTITIES_ALL_TYPES;
    for (size_t i = 0; i < expression->terms->len; i++) {
        SgTerm *term = &g_array_index(expression->terms, SgTerm, i);
        term->number = patterns->terms->len;
        g_ptr_array_add(patterns->terms, term);
        g_array_append_val(patterns->pattern_of_term, patterns->items->len);
    }
    for (size_t i = 0; i < expression->operands->len; i++)
        register_expression(patterns, pattern, sg_operand(expression, i),
                            !is_condition && is_negated != (kind == SG_EXPRESSION_NOT),
                            is_top_level && !is_condition);
}

static void add_pattern(SgPatterns *patterns, const char *name, const char *origin,
                        SgExpression *expression) {
    SgPattern *pattern = g_new0(SgPattern, 1);
    pattern->name = g_strdup(name);
    pattern->origin = g_strdup(origin);
    pattern->expression = expression;
    pattern->conditions = g_ptr_array_new();
    register_expression(patterns, pattern, expression, false, true);
    patterns->fields |= pattern->fields;
    g_ptr_array_add(patterns->items, pattern);
}

static SgTruth always_false(const SgExpression *condition, void *data) {
    (void)condition, (void)data;
    return SG_NO;
}

/* The name before the colon as a new string, or NULL. Sets `rest` to what follows the colon. */
static char *read_name(const char *start, const char **rest) {
    const char *end = start;
    const char *at = start;
    for (; *at && *at != ':' && !g_str_has_prefix(at, "："); at = sg_skip_blanks(end))
        end = g_utf8_next_char(at);
    if (!*at || end == start)
        return NULL;
    *rest = g_utf8_next_char(at);
    return g_strndup(start, (size_t)(end - start));
}

/* The names that a file may not use again, and those that earlier files have taken. */
typedef struct {
    GHashTable *lines; /* The line number of each name so far. */
    GHashTable *taken;
} Names;

/* An error has its column in an SgErrorLocation. */
static bool add_line(SgPatterns *patterns, const char *line, const char *path, unsigned number,
                     const Names *names, GError **error) {
    const SgTokens place = {.line = line, .error = error};
    const char *start = sg_skip_blanks(line);
    if (!*start || *start == '#')
        return true;
    const char *rest;
    char *name = read_name(start, &rest);
    if (!name)
        return sg_tokens_fail(&place, start,
                              "expected a name and a colon, as in 'iron: cast iron'");
    unsigned earlier = GPOINTER_TO_UINT(g_hash_table_lookup(names->lines, name));
    g_hash_table_replace(names->lines, name, GUINT_TO_POINTER(number));
    if (earlier)
        return sg_tokens_fail(&place, start,
                              "expected a new name, but line %u has '%s' too; rename one, or join "
                              "them with OR",
                              earlier, name);
    g_autoptr(SgExpression) expression = sg_expression_parse(line, rest, error);
    if (!expression)
        return false;
    if (sg_expression_evaluate(expression, always_false, NULL) == SG_YES)
        return sg_tokens_fail(&place, sg_skip_blanks(rest),
                              "expected something to find beside NOT, as in 'iron NOT scrap'");
    g_autofree char *origin = g_strdup_printf("%s:%u: pattern '%s'", path, number, name);
    if (!g_hash_table_contains(names->taken, name))
        add_pattern(patterns, name, origin, g_steal_pointer(&expression));
    return true;
}

static bool add_lines(SgPatterns *patterns, const char *const *lines, const char *origin,
                      GError **error) {
    g_autoptr(GHashTable) own = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < patterns->items->len; i++)
        g_hash_table_add(taken, sg_pattern_at(patterns, i)->name);
    for (unsigned number = 1; lines[number - 1]; number++) {
        g_autoptr(GError) cause = NULL;
        if (!add_line(patterns, lines[number - 1], origin, number, &(Names){own, taken}, &cause)) {
            unsigned column = sg_error_location(cause)->column;
            sg_fail(error, "%s", cause->message);
            sg_error_locate(error, (SgErrorLocation){.line = number, .column = column});
            g_prefix_error(error, "%s:%u:%u: ", origin, number, column);
            return false;
        }
    }
    return g_hash_table_size(own) > 0 ||
           sg_fail(error, "%s has no patterns; write one a line, as in 'iron: cast iron'", origin);
}

SgPatterns *sg_patterns_parse(const char *const *lines, const char *origin, GError **error) {
    g_autoptr(SgPatterns) patterns = patterns_new();
    return add_lines(patterns, lines, origin, error) ? g_steal_pointer(&patterns) : NULL;
}

static bool add_file(SgPatterns *patterns, const char *path, GError **error) {
    g_auto(GStrv) lines = sg_read_lines(path, error);
    if (lines && lines[0] &&
        (g_str_has_prefix(lines[0], "{\\rtf") || g_str_has_prefix(lines[0], "PK\3\4")))
        return sg_fail(error, "%s is a word processor's document; save it as plain text", path);
    return lines && add_lines(patterns, (const char *const *)lines, path, error);
}

SgPatterns *sg_patterns_read_all(const char *const *paths, GError **error) {
    g_autoptr(SgPatterns) patterns = patterns_new();
    for (; *paths; paths++)
        if (!add_file(patterns, *paths, error))
            return NULL;
    return g_steal_pointer(&patterns);
}

SgPatterns *sg_patterns_read(const char *path, GError **error) {
    return sg_patterns_read_all((const char *[]){path, NULL}, error);
}

/* The types of an expression that only lists entities, with or without OR; otherwise 0. */
static SgEntityTypes listed_types(const SgExpression *expression) {
    SgEntityTypes types = expression->entities;
    for (size_t i = 0; expression->kind <= SG_EXPRESSION_OR && i < expression->operands->len; i++) {
        SgEntityTypes more = listed_types(sg_operand(expression, i));
        if (!more)
            return 0;
        types |= more;
    }
    return types;
}

/* Moves entity types from the expression to `wanted`, and returns whether anything remains. In "a
 * OR b #phone" the type applies to both a and b. */
static bool extract_entity_types(SgExpression *expression, SgEntityTypes *wanted) {
    SgEntityTypes types = listed_types(expression);
    *wanted |= types;
    if (types || expression->kind > SG_EXPRESSION_OR)
        return !types;
    for (guint i = expression->operands->len; i-- > 0;)
        if (!extract_entity_types(sg_operand(expression, i), wanted))
            g_ptr_array_remove_index(expression->operands, i);
    return true;
}

SgPatterns *sg_patterns_of_query(const char *query, SgEntityTypes *wanted, GError **error) {
    if (!g_utf8_validate(query, -1, NULL)) {
        sg_fail_usage(error, "the query is not UTF-8; set the terminal to UTF-8");
        return NULL;
    }
    if (wanted && *wanted && !*sg_skip_blanks(query))
        return patterns_new();
    g_autoptr(GError) cause = NULL;
    g_autoptr(SgExpression) expression = sg_expression_parse(query, query, &cause);
    if (!expression) {
        sg_fail_usage(error, "the query, column %u: %s", sg_error_location(cause)->column,
                      cause->message);
        return NULL;
    }
    SgPatterns *patterns = patterns_new();
    if (!wanted || extract_entity_types(expression, wanted))
        add_pattern(patterns, "query", "the query", g_steal_pointer(&expression));
    return patterns;
}

SgTextDetail sg_patterns_detail(const SgPatterns *patterns) {
    return SG_TEXT_FOR_SEARCH | (patterns->fields & 1U << SG_IN_ANCHOR ? SG_TEXT_ANCHORS : 0);
}
