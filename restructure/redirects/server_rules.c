/* The rules of nginx and Apache. */
#include "page/url/url.h"
#include "restructure/redirects/request_regex.h"
#include "restructure/redirects/rule_syntax.h"

#include <string.h>

enum {
    MAX_RULE_LENGTH = 4000, /* nginx refuses a parameter above about 4 KiB. */
    MAX_LIST_LENGTH = 3800,
};

/* How a server spells a target in double quotes. */
typedef struct {
    const char *escaped; /* These become %XX, */
    const char *quoted;  /* and these get a backslash. */
    char group_sign;
} Quoting;

/* nginx has no way to write a plain dollar sign. */
static const Quoting NGINX_QUOTING = {"\"\\$", "", '$'};
static const Quoting APACHE_QUOTING = {"\"\\", "%${", '%'};

static const SgRegexEnds ENDS_IN_REQUEST_LINE = {" ", "[ ?]"};

/* With a `shape`, the placeholders of `to` become references to its groups. */
static void append_target(GString *out, const char *to, const SgRuleShape *shape,
                          const Quoting *quoting) {
    /* A path that begins with two slashes would be read as another host. */
    g_string_append(out, g_str_has_prefix(to, "//") ? "/." : "");
    for (const char *at = to; *at; at++) {
        if (shape && *at == '{') {
            g_string_append_printf(out, "%c%d", quoting->group_sign,
                                   sg_rule_shape_group(shape, at));
            at = strchr(at, '}');
            continue;
        }
        bool is_escaped = !g_ascii_isgraph(*at) || strchr(quoting->escaped, *at);
        if (strchr(quoting->quoted, is_escaped ? '%' : *at))
            g_string_append_c(out, '\\');
        if (is_escaped)
            sg_url_append_escape(out, (unsigned char)*at);
        else
            g_string_append_c(out, *at);
    }
}

static bool is_plain_path(const char *path, SgRuleScope scope) {
    return !scope.is_literal && !*scope.excluded_names && !strchr(path, '?');
}

/* A new array of regular expressions that together match the listed URLs of a rule. */
static GPtrArray *list_regexes(const SgPatternRule *rule, SgRegexEnds ends) {
    GPtrArray *regexes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) paths = g_string_new(NULL);
    g_autoptr(GString) one = g_string_new(NULL);
    for (guint i = 0; i <= rule->listed->len; i++) {
        const SgListedUrl *url =
            i < rule->listed->len ? &g_array_index(rule->listed, SgListedUrl, i) : NULL;
        bool is_plain = url && is_plain_path(url->path, url->scope);
        g_string_truncate(one, 0);
        if (url)
            sg_append_url_regex(one, url->path, url->scope,
                                is_plain ? (SgRegexEnds){"", ""} : ends);
        if (paths->len > 0 && (!url || paths->len + one->len > MAX_LIST_LENGTH)) {
            g_ptr_array_add(regexes, g_strdup_printf("(?:%s)%s", paths->str + 1, ends.path));
            g_string_truncate(paths, 0);
        }
        if (is_plain)
            g_string_append_printf(paths, "|%s", one->str);
        else if (url)
            g_ptr_array_add(regexes, g_strdup(one->str));
    }
    return regexes;
}

/* nginx finds a `location` at once, where it tries each `if` in turn. But a location ignores the
 * query, and also matches nginx's internal redirect to a folder's index. */
static bool suits_location(const SgRedirect *redirect) {
    const char *from = redirect->from;
    return !from[strspn(from, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "/-_.~")] &&
           is_plain_path(from, redirect->scope) && !strstr(from, "//") && !strstr(from, "/index.");
}

static void append_nginx_answer(GString *out, const char *from, const char *to,
                                const SgRuleShape *shape) {
    if (!to) {
        g_string_append(out, " { return 410; }\n");
        return;
    }
    g_string_append(out, " { return 301 \"");
    append_target(out, to, shape, &NGINX_QUOTING);
    bool keeps_query = !strchr(from, '?') && !strpbrk(to, "?#");
    g_string_append(out, keeps_query ? "$is_args$args\"; }\n" : "\"; }\n");
}

static void append_nginx_rule(GString *out, const SgRedirect *redirect) {
    if (suits_location(redirect)) {
        g_string_append_printf(out, "location = %s", redirect->from);
    } else {
        g_string_append(out, "if ($request_uri ~ \"^");
        sg_append_url_regex(out, redirect->from, redirect->scope, sg_ends_of_uri);
        g_string_append(out, "\")");
    }
    append_nginx_answer(out, redirect->from, redirect->target, NULL);
}

/* An `if` has one condition, so the lists decide whether a variable holds the address. */
static void append_nginx_pattern_rule(GString *out, const SgPatternRule *rule) {
    static const char *const values[] = {"\"\"", "$request_uri"};
    g_autoptr(GPtrArray) lists = list_regexes(rule, sg_ends_of_uri);
    if (lists->len > 0)
        g_string_append_printf(out, "set $sitegraph_uri %s;\n", values[!rule->is_closed]);
    for (guint i = 0; i < lists->len; i++)
        g_string_append_printf(out, "if ($request_uri ~ \"^%s\") { set $sitegraph_uri %s; }\n",
                               (char *)lists->pdata[i], values[rule->is_closed]);
    g_string_append_printf(out, "if (%s ~ \"^", lists->len > 0 ? "$sitegraph_uri" : "$request_uri");
    sg_append_shape_regex(out, &rule->shape, rule->excluded_names, SG_REGULAR_EXPRESSIONS,
                          sg_ends_of_uri);
    g_string_append(out, "\")");
    append_nginx_answer(out, rule->shape.from, rule->shape.to, &rule->shape);
}

/* The request line is the same in a virtual host and in .htaccess, and is not decoded. */
#define APACHE_CONDITION "RewriteCond %{THE_REQUEST} \""
#define AFTER_METHOD "^\\S+ "

static void append_apache_answer(GString *out, const char *from, const char *to,
                                 const SgRuleShape *shape) {
    if (!to) {
        g_string_append(out, "RewriteRule ^ - [G]\n");
        return;
    }
    g_string_append(out, "RewriteRule ^ \"");
    append_target(out, to, shape, &APACHE_QUOTING);
    bool drops_query = strchr(from, '?') || strchr(to, '#');
    g_string_append(out, drops_query ? "\" [R=301,L,NE,QSD]\n" : "\" [R=301,L,NE]\n");
}

static void append_apache_rule(GString *out, const SgRedirect *redirect) {
    g_string_append(out, APACHE_CONDITION AFTER_METHOD);
    sg_append_url_regex(out, redirect->from, redirect->scope, ENDS_IN_REQUEST_LINE);
    g_string_append(out, "\"\n");
    append_apache_answer(out, redirect->from, redirect->target, NULL);
}

/* The target refers to the groups of the last condition, so that is the shape. */
static void append_apache_pattern_rule(GString *out, const SgPatternRule *rule) {
    g_autoptr(GPtrArray) lists = list_regexes(rule, ENDS_IN_REQUEST_LINE);
    for (guint i = 0; i < lists->len; i++)
        g_string_append_printf(out, "%s%s%s%s\"%s\n", APACHE_CONDITION, rule->is_closed ? "" : "!",
                               AFTER_METHOD, (char *)lists->pdata[i],
                               rule->is_closed && i + 1 < lists->len ? " [OR]" : "");
    g_string_append(out, APACHE_CONDITION AFTER_METHOD);
    sg_append_shape_regex(out, &rule->shape, rule->excluded_names, SG_REGULAR_EXPRESSIONS,
                          ENDS_IN_REQUEST_LINE);
    g_string_append(out, "\"\n");
    append_apache_answer(out, rule->shape.from, rule->shape.to, &rule->shape);
}

const SgRuleSyntax sg_nginx_syntax = {
    "# Redirects for nginx, by sitegraph. Include this file in the site's server block, above any "
    "rewrite.\n",
    SG_REGULAR_EXPRESSIONS, MAX_RULE_LENGTH, append_nginx_rule, append_nginx_pattern_rule};

/* WordPress would take "# BEGIN WordPress" anywhere in a line for the start of its own rules, and
 * overwrite all that follows. */
const SgRuleSyntax sg_apache_syntax = {
    "# Redirects for Apache, by sitegraph. Put them at the top of the site's .htaccess or virtual "
    "host: before WordPress's \"BEGIN WordPress\" line or any other rewrite rules, below which "
    "they never fire.\n"
    "RewriteEngine On\n",
    SG_REGULAR_EXPRESSIONS, MAX_RULE_LENGTH, append_apache_rule, append_apache_pattern_rule};
