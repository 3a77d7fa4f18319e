#include "search/pattern/tokens.h"

#include "base/error.h"
#include "base/located_error.h"

#include <string.h>

enum { DEFAULT_NEAR_DISTANCE = 10, MAX_NEAR_DISTANCE = 1000 };

#define DOUBLE_QUOTES "\"“”„‟«»＂「」『』"
#define SINGLE_QUOTES "'‘’‚"
#define OPENING "(（"
#define CLOSING ")）"

bool sg_tokens_fail(const SgTokens *tokens, const char *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    sg_fail(tokens->error, "%s", message);
    unsigned column = (unsigned)g_utf8_pointer_to_offset(tokens->line, at) + 1;
    return sg_error_locate(tokens->error, (SgErrorLocation){.column = column});
}

static bool is_one_of(const char *at, const char *characters) {
    return *at && g_utf8_strchr(characters, -1, g_utf8_get_char(at));
}

static bool is_space(const char *at) {
    return g_unichar_isspace(g_utf8_get_char(at));
}

const char *sg_skip_blanks(const char *at) {
    while (is_space(at) || g_unichar_type(g_utf8_get_char(at)) == G_UNICODE_FORMAT)
        at = g_utf8_next_char(at);
    return at;
}

static bool ends_token(const char *at) {
    return !*at || is_space(at) || is_one_of(at, OPENING CLOSING DOUBLE_QUOTES);
}

static const char *unquoted_end(const char *at) {
    while (!ends_token(at))
        at = g_utf8_next_char(at);
    return at;
}

static bool set_token(SgTokens *tokens, SgTokenKind kind, const char *from, const char *to,
                      const char *end) {
    SgToken *token = &tokens->token;
    token->kind = kind;
    token->from = from;
    token->to = to;
    token->end = end;
    return true;
}

/* The quote that closes the one at `at`, or NULL. An apostrophe within a word closes nothing. */
static const char *closing_quote(const char *at) {
    bool is_double = is_one_of(at, DOUBLE_QUOTES);
    if (!is_double && !is_one_of(at, SINGLE_QUOTES))
        return NULL;
    for (at = g_utf8_next_char(at); *at; at = g_utf8_next_char(at))
        if (is_double ? is_one_of(at, DOUBLE_QUOTES)
                      : is_one_of(at, SINGLE_QUOTES) && ends_token(g_utf8_next_char(at)))
            return at;
    return NULL;
}

static bool read_words(SgTokens *tokens, const char *at) {
    tokens->token.is_exact = *at == '=';
    at += tokens->token.is_exact;
    const char *quote = closing_quote(at);
    if (quote)
        return set_token(tokens, SG_TOKEN_WORDS, g_utf8_next_char(at), quote,
                         g_utf8_next_char(quote));
    if (is_one_of(at, DOUBLE_QUOTES))
        return sg_tokens_fail(tokens, at, "expected a closing quote for this one");
    if (*at == '-' && (g_unichar_isalpha(g_utf8_get_char(at + 1)) || (at[1] && ends_token(at + 1))))
        return sg_tokens_fail(
            tokens, at, "expected a word; write NOT to exclude one, or put the '-' in quotes");
    return set_token(tokens, SG_TOKEN_WORDS, at, unquoted_end(at), unquoted_end(at));
}

static bool read_regex(SgTokens *tokens, const char *at, bool may_be_path) {
    const char *close = at + 1;
    while (*close && *close != '/')
        close += close[0] == '\\' && close[1] ? 2 : 1;
    const char *end = *close ? close + 1 + (close[1] == 'i') : close;
    if (may_be_path && (!*close || !ends_token(end)))
        return read_words(tokens, at);
    if (!*close)
        return sg_tokens_fail(tokens, at, "expected a closing '/' for this regular expression");
    if (!ends_token(end))
        return sg_tokens_fail(tokens, close + 1,
                              "expected a space after the regular expression; write \\/ for a "
                              "slash within it, or put a path in quotes");
    return set_token(tokens, SG_TOKEN_REGEX, at + 1, close, end);
}

static bool read_near(SgTokens *tokens, const char *at, const char *word) {
    const char *number = word + strlen("NEAR");
    guint64 distance = DEFAULT_NEAR_DISTANCE;
    if (*number &&
        !g_ascii_string_to_unsigned(number + 1, 10, 0, MAX_NEAR_DISTANCE, &distance, NULL))
        return sg_tokens_fail(tokens, at + strlen("NEAR/"),
                              "expected a number of words from 0 to %d, as in NEAR/5",
                              MAX_NEAR_DISTANCE);
    tokens->token.distance = (uint32_t)distance;
    return set_token(tokens, SG_TOKEN_NEAR, at, at, at + strlen(word));
}

/* A colon need not name a field: "Note:", "std::map" and "https://example.org" are words. */
static bool read_field_or_words(SgTokens *tokens, const char *at) {
    const char *colon = at;
    while (g_ascii_isalpha(*colon))
        colon++;
    if (colon == at || *colon != ':' || colon[1] == ':')
        return read_words(tokens, at);
    g_autofree char *name = g_ascii_strdown(at, colon - at);
    for (SgPageField field = 0; field < SG_IN_TEXT; field++) {
        if (strcmp(name, sg_page_field_names[field]) == 0) {
            tokens->token.field = field;
            return set_token(tokens, SG_TOKEN_FIELD, at, colon, colon + 1);
        }
    }
    if (!colon[1] || is_space(colon + 1) || g_str_has_prefix(colon, "://"))
        return read_words(tokens, at);
    return sg_tokens_fail(tokens, at,
                          "expected title:, url:, anchor: or meta:, found '%s:'; put other words "
                          "with a colon in quotes",
                          name);
}

static bool read_unquoted(SgTokens *tokens, const char *at) {
    static const char *const operators[] = {
        [SG_TOKEN_AND] = "AND", [SG_TOKEN_OR] = "OR", [SG_TOKEN_NOT] = "NOT"};
    const char *end = unquoted_end(at);
    g_autofree char *word = g_strndup(at, (size_t)(end - at));
    for (SgTokenKind kind = SG_TOKEN_AND; kind <= SG_TOKEN_NOT; kind++)
        if (strcmp(word, operators[kind]) == 0)
            return set_token(tokens, kind, at, end, end);
    if (strcmp(word, "NEAR") == 0 || g_ascii_strncasecmp(word, "NEAR/", strlen("NEAR/")) == 0)
        return read_near(tokens, at, word);
    if (*at == '#' && !g_ascii_isdigit(at[1]))
        return set_token(tokens, SG_TOKEN_ENTITY, at, end, end);
    return read_field_or_words(tokens, at);
}

bool sg_tokens_advance(SgTokens *tokens) {
    bool after_url = tokens->token.kind == SG_TOKEN_FIELD && tokens->token.field == SG_IN_URL;
    const char *at = sg_skip_blanks(tokens->token.end);
    tokens->token = (SgToken){.start = at};
    if (!*at || (*at == '#' && (!at[1] || is_space(at + 1)))) /* The rest is a comment. */
        return set_token(tokens, SG_TOKEN_END, at, at, at);
    if (is_one_of(at, OPENING CLOSING))
        return set_token(tokens, is_one_of(at, OPENING) ? SG_TOKEN_OPEN : SG_TOKEN_CLOSE, at, at,
                         g_utf8_next_char(at));
    return *at == '/' ? read_regex(tokens, at, after_url) : read_unquoted(tokens, at);
}
