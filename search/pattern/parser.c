#include "search/pattern/parser.h"

#include "page/squeeze.h"
#include "page/words/words.h"
#include "search/pattern/tokens.h"

#include <string.h>

enum { MAX_NESTING = 100, MAX_QUOTED_LENGTH = 30 };

typedef struct {
    SgTokens tokens;
    unsigned depth;
    bool in_field;
} Parser;

static SgExpression *parse_or(Parser *parser);
static SgExpression *parse_primary(Parser *parser);

static bool is_at(const Parser *parser, SgTokenKind kind) {
    return parser->tokens.token.kind == kind;
}

static bool advance(Parser *parser) {
    return sg_tokens_advance(&parser->tokens);
}

static SgExpression *fail_expecting(const Parser *parser, const char *expected) {
    const SgToken *token = &parser->tokens.token;
    glong length = g_utf8_pointer_to_offset(token->start, token->end);
    g_autofree char *found = g_utf8_substring(token->start, 0, MIN(length, MAX_QUOTED_LENGTH));
    if (is_at(parser, SG_TOKEN_END))
        sg_tokens_fail(&parser->tokens, token->start, "expected %s, found the end", expected);
    else
        sg_tokens_fail(&parser->tokens, token->start, "expected %s, found '%s'", expected, found);
    return NULL;
}

/* Consumes a token that adds a level of nesting. */
static bool descend(Parser *parser) {
    if (++parser->depth > MAX_NESTING)
        return sg_tokens_fail(&parser->tokens, parser->tokens.token.start,
                              "expected at most %d levels of nesting", MAX_NESTING);
    return advance(parser);
}

/* Takes ownership of `operand`. Returns NULL if that is NULL. */
static SgExpression *wrap(SgExpressionKind kind, SgExpression *operand) {
    SgExpression *expression = operand ? sg_expression_new(kind) : NULL;
    if (expression)
        g_ptr_array_add(expression->operands, operand);
    return expression;
}

static bool add_operand(SgExpression *expression, SgExpression *operand) {
    if (operand)
        g_ptr_array_add(expression->operands, operand);
    return operand;
}

static void add_term(SgExpression *words, const char *text, SgRange word, uint32_t previous_end,
                     bool is_exact) {
    const char *after = text + word.end;
    size_t symbols = strspn(after, "+#");
    SgTerm term = {
        .word = g_strndup(text + word.start, word.end - word.start),
        .tail = g_strndup(after, g_unichar_isalnum(g_utf8_get_char(after + symbols)) ? 0 : symbols),
        .form = is_exact ? SG_EXACT_FORM : SG_ANY_FORM,
        .is_joined = words->terms->len > 0 && word.start == previous_end,
    };
    if (*after == '*')
        term.form = SG_PREFIX_FORM;
    g_array_append_val(words->terms, term);
}

static size_t count_stars(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += *text == '*';
    return count;
}

/* Punctuation separates words here as it does on a page, so e-mail is the phrase "e mail". */
static SgExpression *parse_words(Parser *parser) {
    const SgToken *token = &parser->tokens.token;
    g_autoptr(GString) text = g_string_new(NULL);
    sg_squeeze_append(text, 0, token->from, (size_t)(token->to - token->from));
    g_autoptr(SgExpression) words = sg_expression_new(SG_EXPRESSION_WORDS);
    size_t prefixes = 0;
    uint32_t previous_end = 0;
    for (SgRange word = {0}; sg_word_next(text->str, text->len, &word); previous_end = word.end) {
        const char *after = text->str + word.end;
        prefixes += *after == '*' && !g_unichar_isalnum(g_utf8_get_char(after + 1));
        add_term(words, text->str, word, previous_end, token->is_exact);
    }
    if (words->terms->len == 0)
        return fail_expecting(parser, "a word (signs alone need a /regex/)");
    if (count_stars(text->str) > prefixes)
        return fail_expecting(parser, "'*' only at the end of a word (elsewhere, use a /regex/)");
    return g_steal_pointer(&words);
}

static SgExpression *parse_regex(Parser *parser) {
    const SgToken *token = &parser->tokens.token;
    if (token->from == token->to)
        return fail_expecting(parser, "a regular expression between the slashes");
    g_autofree char *source = g_strndup(token->from, (size_t)(token->to - token->from));
    g_autoptr(GError) cause = NULL;
    size_t offset;
    g_autoptr(SgExpression) expression = sg_expression_new(SG_EXPRESSION_REGEX);
    expression->regex = sg_regex_new(source, &offset, &cause);
    if (expression->regex)
        return g_steal_pointer(&expression);
    sg_tokens_fail(&parser->tokens, token->from + offset, "expected a valid regular expression: %s",
                   cause->message);
    return NULL;
}

static SgExpression *parse_entity(Parser *parser) {
    const SgToken *token = &parser->tokens.token;
    g_autofree char *list = g_strndup(token->from, (size_t)(token->to - token->from));
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    g_autoptr(GError) cause = NULL;
    g_autoptr(SgExpression) expression = sg_expression_new(SG_EXPRESSION_ENTITY);
    for (char **name = names; *name; name++) {
        if (**name && !sg_entity_types_add(&expression->entities, *name, &cause)) {
            sg_tokens_fail(&parser->tokens, token->start, "%s", cause->message);
            return NULL;
        }
    }
    return g_steal_pointer(&expression);
}

static SgExpression *parse_field(Parser *parser) {
    if (parser->in_field)
        return fail_expecting(parser, "no field within another");
    SgPageField field = parser->tokens.token.field;
    parser->in_field = true;
    SgExpression *expression =
        wrap(SG_EXPRESSION_FIELD, advance(parser) ? parse_primary(parser) : NULL);
    parser->in_field = false;
    if (expression)
        expression->field = field;
    return expression;
}

static SgExpression *parse_group(Parser *parser) {
    const char *open = parser->tokens.token.start;
    g_autoptr(SgExpression) expression = descend(parser) ? parse_or(parser) : NULL;
    parser->depth--;
    if (!expression || is_at(parser, SG_TOKEN_CLOSE))
        return g_steal_pointer(&expression);
    g_autofree char *expected =
        g_strdup_printf("')' to close the '(' of column %ld",
                        g_utf8_pointer_to_offset(parser->tokens.line, open) + 1);
    return fail_expecting(parser, expected);
}

static SgExpression *parse_primary(Parser *parser) {
    g_autoptr(SgExpression) expression = NULL;
    switch (parser->tokens.token.kind) {
    case SG_TOKEN_FIELD:
        return parse_field(parser);
    case SG_TOKEN_OPEN:
        expression = parse_group(parser);
        break;
    case SG_TOKEN_WORDS:
        expression = parse_words(parser);
        break;
    case SG_TOKEN_REGEX:
        expression = parse_regex(parser);
        break;
    case SG_TOKEN_ENTITY:
        expression = parse_entity(parser);
        break;
    default:
        return fail_expecting(parser, "a word, a \"phrase\", a /regex/, an #entity or '('");
    }
    return expression && advance(parser) ? g_steal_pointer(&expression) : NULL;
}

static bool is_positional(const SgExpression *expression) {
    return !sg_expression_has(expression, SG_EXPRESSION_AND) &&
           !sg_expression_has(expression, SG_EXPRESSION_NOT) &&
           !sg_expression_has(expression, SG_EXPRESSION_FIELD);
}

static SgExpression *parse_near(Parser *parser) {
    unsigned depth = parser->depth;
    g_autoptr(SgExpression) expression = parse_primary(parser);
    while (expression && is_at(parser, SG_TOKEN_NEAR)) {
        SgToken near = parser->tokens.token;
        expression = wrap(SG_EXPRESSION_NEAR, expression);
        expression->distance = near.distance;
        if (!descend(parser) || !add_operand(expression, parse_primary(parser)))
            return NULL;
        if (!is_positional(expression)) {
            sg_tokens_fail(&parser->tokens, near.start,
                           "expected words, phrases or an OR of them on each side of NEAR; a "
                           "field goes round it, as in title:(a NEAR/5 b)");
            return NULL;
        }
    }
    parser->depth = depth;
    return g_steal_pointer(&expression);
}

static SgExpression *parse_not(Parser *parser) {
    if (!is_at(parser, SG_TOKEN_NOT))
        return parse_near(parser);
    SgExpression *operand = descend(parser) ? parse_not(parser) : NULL;
    parser->depth--;
    return wrap(SG_EXPRESSION_NOT, operand);
}

/* An AND or OR of one operand is that operand. */
static SgExpression *unwrap(SgExpression **list) {
    return (*list)->operands->len == 1 ? g_ptr_array_steal_index((*list)->operands, 0)
                                       : g_steal_pointer(list);
}

static SgExpression *parse_and(Parser *parser) {
    g_autoptr(SgExpression) all = sg_expression_new(SG_EXPRESSION_AND);
    while (add_operand(all, parse_not(parser))) {
        if (is_at(parser, SG_TOKEN_END) || is_at(parser, SG_TOKEN_CLOSE) ||
            is_at(parser, SG_TOKEN_OR))
            return unwrap(&all);
        if (is_at(parser, SG_TOKEN_AND) && !advance(parser))
            break;
    }
    return NULL;
}

static SgExpression *parse_or(Parser *parser) {
    g_autoptr(SgExpression) any = sg_expression_new(SG_EXPRESSION_OR);
    while (add_operand(any, parse_and(parser))) {
        if (!is_at(parser, SG_TOKEN_OR))
            return unwrap(&any);
        if (!advance(parser))
            break;
    }
    return NULL;
}

SgExpression *sg_expression_parse(const char *line, const char *from, GError **error) {
    Parser parser = {.tokens = {.line = line, .token = {.end = from}, .error = error}};
    g_autoptr(SgExpression) expression = advance(&parser) ? parse_or(&parser) : NULL;
    if (expression && !is_at(&parser, SG_TOKEN_END))
        return fail_expecting(&parser, "a '(' for every ')'");
    return g_steal_pointer(&expression);
}
