#include "restructure/redirects/request_regex.h"

#include "page/url/url.h"
#include "page/url/url_query.h"
#include "restructure/plan/url_pattern.h"

#include <string.h>

const SgRegexEnds sg_ends_of_uri = {"$", "(?:\\?|$)"};

#define ANY_PARAMETERS_BEFORE "(?:\\S*&)?"
#define END_OF_PARAMETER "(?![^& ])"
#define END_OF_NAME "(?![^=& ])"

/* Which characters mean the same whether they are escaped or not. Letters, digits, "-", "_" and "."
 * do too, but no client escapes those. */
#define OPTIONAL_ESCAPES "!\"$'()*,:;<>@[\\]^`{|}~"
static const char OPTIONAL_ESCAPES_IN_PATH[] = OPTIONAL_ESCAPES "&+=";
static const char OPTIONAL_ESCAPES_IN_NAME[] = OPTIONAL_ESCAPES " /?";
static const char OPTIONAL_ESCAPES_IN_VALUE[] = OPTIONAL_ESCAPES " /?=";

static void append_character(GString *out, char character) {
    if (g_ascii_isalnum(character) || strchr("/-_=&,~", character))
        g_string_append_c(out, character);
    else if (strchr(".?+()", character))
        g_string_append_printf(out, "\\%c", character);
    else
        g_string_append_printf(out, "\\x%02X", (unsigned char)character);
}

/* A regular expression for `length` bytes of a request, fit to stand in double quotes. Clients
 * differ in the case of their escapes, and in whether they escape the characters of
 * `optional_escapes`. If a space is one of these, its plain form is "+". */
static void append_pattern(GString *out, const char *text, size_t length,
                           const char *optional_escapes) {
    for (const char *at = text; at < text + length;) {
        int escaped = sg_url_unescape(at);
        int decoded = escaped >= 0                                  ? escaped
                      : *at == '+' && strchr(optional_escapes, ' ') ? ' '
                                                                    : *at;
        const char *next = at + (escaped >= 0 ? 3 : 1);
        if (decoded > 0 && strchr(optional_escapes, decoded)) {
            g_string_append(out, "(?i:");
            append_character(out, (char)(decoded == ' ' ? '+' : decoded));
            g_string_append_printf(out, "|%%%02X)", (unsigned)decoded);
        } else if (escaped >= 0) {
            while (next < text + length && sg_url_unescape(next) >= 0x80)
                next += 3;
            g_string_append_printf(out, "(?i:%.*s)", (int)(next - at), at);
        } else {
            append_character(out, *at);
        }
        at = next;
    }
}

/* Asserts that the query ahead has each parameter of `from`, in any order. */
static void append_required_parameters(GString *out, const char *from) {
    g_auto(GStrv) parameters = sg_query_parameters(from);
    for (char **parameter = parameters; *parameter; parameter++) {
        size_t name_length = strcspn(*parameter, "=");
        const char *value = *parameter + name_length;
        g_string_append(out, "(?=" ANY_PARAMETERS_BEFORE);
        append_pattern(out, *parameter, name_length, OPTIONAL_ESCAPES_IN_NAME);
        if (*value) {
            g_string_append_c(out, *value++);
            append_pattern(out, value, strlen(value), OPTIONAL_ESCAPES_IN_VALUE);
        }
        g_string_append(out, END_OF_PARAMETER ")");
    }
}

/* Asserts that it has none of these names. */
static void append_excluded_parameters(GString *out, char **names) {
    for (char **name = names; *name; name++) {
        g_string_append(out, name == names ? "(?!" ANY_PARAMETERS_BEFORE "(?:" : "|");
        append_pattern(out, *name, strlen(*name), OPTIONAL_ESCAPES_IN_NAME);
    }
    g_string_append(out, *names ? ")" END_OF_NAME ")" : "");
}

void sg_append_url_regex(GString *out, const char *path, SgRuleScope scope, SgRegexEnds ends) {
    size_t path_length = strcspn(path, "?");
    if (scope.is_literal) {
        append_pattern(out, path, strlen(path), "");
        g_string_append(out, ends.address);
        return;
    }
    append_pattern(out, path, path_length, OPTIONAL_ESCAPES_IN_PATH);
    g_string_append(out, path[path_length] ? "\\?" : ends.path);
    append_required_parameters(out, path);
    append_excluded_parameters(out, scope.excluded_names);
}

/* No part is empty or has a backslash, so none can turn a target into the name of another host. */
#define PART "[^/?#\\x5C\\s]+"
#define PART_WITHOUT_DOT "[^./?#\\x5C\\s]+"

/* `at` is the placeholder, in its source. The last one takes in no file of another type than the
 * source ends in, and no folder's index file. */
static void append_placeholder(GString *out, const char *at, SgPatternDialect dialect) {
    g_autofree char *kind = g_strndup(at + 1, strspn(at + 1, G_CSET_a_2_z));
    char next = strchr(at, '}')[1];
    const char *part = !next ? PART_WITHOUT_DOT : next == '.' ? "(?!index\\.)" PART : PART;
    if (g_str_equal(kind, "value"))
        g_string_append(out, dialect == SG_PLACEHOLDERS ? "([^&]*)" : "([\\w-]+)");
    else if (dialect == SG_PLACEHOLDERS)
        g_string_append(out, g_str_equal(kind, SG_SPLAT) ? "([^?]*)" : "([^/?]+)");
    else if (g_str_equal(kind, "path"))
        g_string_append_printf(out, "((?:" PART "/)*%s)", part);
    else if (g_str_equal(kind, "name"))
        g_string_append_printf(out, "(%s)", part);
    else
        g_string_append_printf(out, "(%s)",
                               g_str_equal(kind, "number") ? "[0-9]+" : sg_placeholder_regex(kind));
}

static void append_path_of_shape(GString *out, const char *from, const char *end,
                                 SgPatternDialect dialect) {
    for (const char *at = from; at < end;) {
        size_t length = MIN(strcspn(at, "{"), (size_t)(end - at));
        append_pattern(out, at, length, OPTIONAL_ESCAPES_IN_PATH);
        at += length;
        if (at == end)
            break;
        /* /docs/ with a splat matches /docs too. */
        bool is_splat = g_str_has_prefix(at, "{" SG_SPLAT);
        g_string_append(out, is_splat ? "?(?:(?<=/)|(?![^?]))" : "");
        append_placeholder(out, at, dialect);
        at = strchr(at, '}') + 1;
    }
}

void sg_append_shape_regex(GString *out, const SgRuleShape *shape, char **excluded_names,
                           SgPatternDialect dialect, SgRegexEnds ends) {
    const char *query = strchrnul(shape->from, '?');
    append_path_of_shape(out, shape->from, query, dialect);
    if (dialect == SG_PLACEHOLDERS)
        g_string_append(out, query[-1] == '/' ? "?" : "/?");
    if (!*query++) {
        g_string_append(out, ends.path);
        return;
    }
    g_string_append(out, "\\?(?=" ANY_PARAMETERS_BEFORE);
    append_pattern(out, query, strcspn(query, "="), OPTIONAL_ESCAPES_IN_NAME);
    g_string_append_c(out, '=');
    append_placeholder(out, strchr(query, '{'), dialect);
    g_string_append(out, END_OF_PARAMETER ")");
    if (dialect == SG_REGULAR_EXPRESSIONS)
        append_excluded_parameters(out, excluded_names);
}
