#include "restructure/plan/tokens.h"

#include <string.h>

/* A comment, a quoted text, an arrow or a word. Commas and semicolons separate the cells of a
 * spreadsheet, except inside a URL. */
#define ADDRESS "(?:/|https?://|www\\.)"
#define BLANK "\\s\\x{A0}"
#define ARROW "(?:-+>|=>|→|–>|>)"
static const char token_pattern[] =
    "(?<comment>#.*)|(?|\"([^\"]*)\"|“([^”]*)”|'([^']*)'(?![^" BLANK ",;])|‘([^’]*)’)|" ARROW
    "|" ADDRESS "(?:(?!" ARROW ")[^" BLANK ",;]|[,;](?![" BLANK ",;\"]|$|" ADDRESS
    "|(?:to|into|in)[,;]))*|(?:(?!" ARROW ")[^" BLANK ",;])+";

static void token_clear(void *token) {
    g_free(((SgPlanToken *)token)->text);
}

bool sg_plan_is_address(const char *text) {
    return *text == '/' || g_ascii_strncasecmp(text, "www.", strlen("www.")) == 0 ||
           (g_uri_peek_scheme(text) && g_str_has_prefix(strchr(text, ':'), "://"));
}

/* `first` is the index of the line's first token. */
static void tokenize(const GRegex *regex, const char *cells, unsigned line, guint first,
                     GArray *tokens) {
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, cells, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = -1;
        bool is_quoted = g_match_info_fetch_pos(match, 2, &start, NULL) && start >= 0;
        g_autofree char *text = g_strstrip(g_match_info_fetch(match, is_quoted ? 2 : 0));
        bool is_first = tokens->len == first;
        bool is_bullet = is_first && !text[strspn(text, "-*•0123456789.)")];
        if (*text == '#' && (!is_quoted || is_first))
            return;
        /* A first cell may hold the verb, or the whole step. */
        if (is_quoted && is_first && !sg_plan_is_address(text))
            tokenize(regex, text, line, first, tokens);
        else if (*text && !is_bullet)
            g_array_append_vals(tokens, &(SgPlanToken){g_steal_pointer(&text), line, is_quoted}, 1);
    }
}

GArray *sg_plan_tokenize(char *const *lines) {
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(SgPlanToken));
    g_array_set_clear_func(tokens, token_clear);
    g_autoptr(GRegex) regex = g_regex_new(token_pattern, G_REGEX_CASELESS, 0, NULL);
    for (unsigned i = 0; lines[i]; i++)
        tokenize(regex, lines[i], i + 1, tokens->len, tokens);
    return tokens;
}
