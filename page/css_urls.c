#include "page/css_urls.h"

#include <glib.h>
#include <string.h>

static const char spaces[] = " \t\r\n\f";

static bool starts_with(const char *text, const char *prefix) {
    return g_ascii_strncasecmp(text, prefix, strlen(prefix)) == 0;
}

/* `at` follows a backslash. */
static const char *read_escape(const char *at, GString *value) {
    gunichar character = 0;
    const char *digit = at;
    for (; digit < at + 6 && g_ascii_isxdigit(*digit); digit++)
        character = 16 * character + (gunichar)g_ascii_xdigit_value(*digit);
    if (digit > at) {
        g_string_append_unichar(value,
                                character && g_unichar_validate(character) ? character : 0xFFFD);
        return digit + g_ascii_isspace(*digit);
    }
    if (*at && *at != '\n')
        g_string_append_c(value, *at);
    return at + (*at != '\0');
}

/* Reads up to `closer`, and returns what follows that. */
static const char *read_until(const char *at, char closer, GString *value) {
    const char stops[] = {closer, '\\', closer == ')' ? '\0' : '\n', '\0'};
    for (g_string_truncate(value, 0);;) {
        size_t length = strcspn(at, stops);
        g_string_append_len(value, at, (gssize)length);
        at += length;
        if (*at != '\\')
            return at + (*at != '\0');
        at = read_escape(at + 1, value);
    }
}

static bool is_quote(char c) {
    return c == '"' || c == '\'';
}

static bool is_url_function(const char *css, const char *parenthesis) {
    if (parenthesis - css < 3 || !starts_with(parenthesis - 3, "url"))
        return false;
    return parenthesis - css == 3 || !(g_ascii_isalnum(parenthesis[-4]) || parenthesis[-4] == '-');
}

/* The url() of a namespace or of a condition loads nothing. */
typedef enum { IN_RULE, IN_IMPORT, IN_OTHER_PRELUDE } Place;

/* Reads a string, or the argument of url() from its parenthesis on. */
static const char *read_value(const char *at, GString *value) {
    if (*at == '(')
        at += 1 + strspn(at + 1, spaces);
    return is_quote(*at) ? read_until(at + 1, *at, value) : read_until(at, ')', value);
}

static Place place_after(const char *at, Place place) {
    if (*at == '@')
        return starts_with(at, "@import") ? IN_IMPORT : IN_OTHER_PRELUDE;
    return *at == ';' || *at == '{' ? IN_RULE : place;
}

void sg_css_visit_urls(const char *css, SgCssUrlVisitor *visit, void *data) {
    Place place = IN_RULE;
    g_autoptr(GString) value = g_string_new(NULL);
    for (const char *at = css; (at = strpbrk(at, "/\"'@(;{\\"));) {
        bool is_url = *at == '(' && is_url_function(css, at);
        if (is_url || is_quote(*at)) {
            at = read_value(at, value);
            if (place == IN_IMPORT || (is_url && place == IN_RULE))
                visit(data, value->str, place == IN_IMPORT);
            place = place == IN_IMPORT ? IN_OTHER_PRELUDE : place;
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : "";
        } else {
            place = place_after(at, place);
            at += at[0] == '\\' && at[1] ? 2 : 1;
        }
    }
}
