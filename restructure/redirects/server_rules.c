#include "restructure/redirects/server_rules.h"

#include "page/url/url.h"
#include "page/url/url_query.h"

#include <string.h>

/* The patterns here match the request as it was sent, which in Apache has a space after it. */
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

/* `end` matches the end of the address, and `end_of_path` that or a question mark. */
static void append_request_pattern(GString *out, const SgRule *rule, const char *end,
                                   const char *end_of_path) {
    size_t path_length = strcspn(rule->from, "?");
    if (rule->scope.is_literal) {
        append_pattern(out, rule->from, strlen(rule->from), "");
        g_string_append(out, end);
        return;
    }
    append_pattern(out, rule->from, path_length, OPTIONAL_ESCAPES_IN_PATH);
    g_string_append(out, rule->from[path_length] ? "\\?" : end_of_path);
    append_required_parameters(out, rule->from);
    append_excluded_parameters(out, rule->scope.excluded_names);
}

/* An address fit to stand in double quotes. What is `escaped` becomes %XX, and what is `quoted`
 * gets a backslash. */
static void append_target(GString *out, const char *to, const char *escaped, const char *quoted) {
    /* A path that begins with two slashes would be read as another host. */
    g_string_append(out, g_str_has_prefix(to, "//") ? "/." : "");
    for (const char *at = to; *at; at++) {
        bool is_escaped = !g_ascii_isgraph(*at) || strchr(escaped, *at);
        if (strchr(quoted, is_escaped ? '%' : *at))
            g_string_append_c(out, '\\');
        if (is_escaped)
            sg_url_append_escape(out, (unsigned char)*at);
        else
            g_string_append_c(out, *at);
    }
}

/* nginx finds a `location` at once, where it tries each `if` in turn. But a location ignores the
 * query, and also matches nginx's internal redirect to a folder's index. */
static bool suits_location(const SgRule *rule) {
    for (const char *at = rule->from; *at; at++)
        if (!g_ascii_isalnum(*at) && !strchr("/-_.~", *at))
            return false;
    return !rule->scope.is_literal && !*rule->scope.excluded_names && !strstr(rule->from, "//") &&
           !strstr(rule->from, "/index.");
}

void sg_append_nginx_rule(GString *out, const SgRule *rule) {
    if (suits_location(rule)) {
        g_string_append_printf(out, "location = %s", rule->from);
    } else {
        g_string_append(out, "if ($request_uri ~ \"^");
        append_request_pattern(out, rule, "$", "(?:\\?|$)");
        g_string_append(out, "\")");
    }
    g_string_append(out, " { return 301 \"");
    append_target(out, rule->to, "\"\\$", ""); /* nginx has no way to write a plain dollar sign. */
    bool keeps_query = !strchr(rule->from, '?') && !strchr(rule->to, '?');
    g_string_append(out, keeps_query ? "$is_args$args\"; }\n" : "\"; }\n");
}

/* The request line is the same in a virtual host and in .htaccess, and is not decoded. */
void sg_append_apache_rule(GString *out, const SgRule *rule) {
    g_string_append(out, "RewriteCond %{THE_REQUEST} \"^\\S+ ");
    append_request_pattern(out, rule, " ", "[ ?]");
    g_string_append(out, "\"\nRewriteRule ^ \"");
    append_target(out, rule->to, "\"\\", "%${");
    g_string_append(out, strchr(rule->from, '?') ? "\" [R=301,L,NE,QSD]\n" : "\" [R=301,L,NE]\n");
}
