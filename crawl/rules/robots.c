#include "crawl/rules/robots.h"

#include "page/url/url.h"

#include <string.h>

typedef struct {
    char *pattern;
    size_t length;
    bool allows;
} Rule;

/* The groups for everyone, or those for us by name, which replace them if there are any. */
typedef struct {
    GArray *rules;
    double crawl_delay;
    bool exists;
    bool is_open;
} Audience;

typedef struct {
    const char *agent;
    Audience audiences[2];
    bool after_rule;
    GPtrArray *sitemaps;
} Parser;

enum { EVERYONE, US };

static void rule_clear(void *rule) {
    g_free(((Rule *)rule)->pattern);
}

/* Percent-encodes as in a normalised URL. Google's test suite wants an escaped letter in an Allow
 * rule to match only itself; that errs towards caution, so it is kept. */
static char *normalise(const char *value, bool allows) {
    GString *pattern = g_string_new(NULL);
    for (const char *at = value; *at; at++) {
        int escaped = sg_url_unescape(at);
        unsigned char byte = escaped < 0 ? (unsigned char)*at : (unsigned char)escaped;
        bool is_decoded = g_ascii_isalnum(byte) ? !allows : byte && strchr("-._~", byte);
        if (escaped >= 0 ? !is_decoded : byte <= ' ' || byte >= 127 || strchr("\"<>", byte))
            sg_url_append_escape(pattern, byte);
        else
            g_string_append_c(pattern, (char)byte);
        at += escaped < 0 ? 0 : 2;
    }
    return g_string_free(pattern, FALSE);
}

static void read_agent(Parser *parser, const char *value) {
    if (parser->after_rule)
        parser->audiences[EVERYONE].is_open = parser->audiences[US].is_open = false;
    parser->after_rule = false;
    size_t length = 0;
    while (g_ascii_isalpha(value[length]) || value[length] == '-' || value[length] == '_')
        length++;
    Audience *audience = NULL;
    if (value[0] == '*' && (!value[1] || g_ascii_isspace(value[1])))
        audience = &parser->audiences[EVERYONE];
    else if (length > 0 && length == strlen(parser->agent) &&
             g_ascii_strncasecmp(value, parser->agent, length) == 0)
        audience = &parser->audiences[US];
    if (audience)
        audience->exists = audience->is_open = true;
}

static void read_field(Parser *parser, const char *name, const char *value) {
    bool allows = g_ascii_strcasecmp(name, "allow") == 0;
    bool is_rule = allows || g_ascii_strcasecmp(name, "disallow") == 0;
    bool is_delay = g_ascii_strcasecmp(name, "crawl-delay") == 0;
    if (g_ascii_strcasecmp(name, "user-agent") == 0)
        read_agent(parser, value);
    else if (g_ascii_strcasecmp(name, "sitemap") == 0 && *value)
        g_ptr_array_add(parser->sitemaps, g_utf8_make_valid(value, -1));
    parser->after_rule |= is_rule;

    for (Audience *audience = parser->audiences; audience <= parser->audiences + US; audience++) {
        if (audience->is_open && is_rule && *value) {
            Rule rule = {.pattern = normalise(value, allows), .allows = allows};
            rule.length = strlen(rule.pattern);
            g_array_append_val(audience->rules, rule);
        } else if (audience->is_open && is_delay) {
            double delay = g_ascii_strtod(value, NULL);
            audience->crawl_delay = delay > audience->crawl_delay ? delay : audience->crawl_delay;
        }
    }
}

static void read_line(Parser *parser, char *line) {
    *strchrnul(line, '#') = '\0';
    g_strstrip(line);
    /* An owner who forgot the colon still meant the rule. */
    char *separator = line + strcspn(line, ": \t");
    char *value = separator + strspn(separator, " \t");
    value += *value == ':';
    if (value == separator)
        return;
    *separator = '\0';
    read_field(parser, line, g_strchug(value));
}

SgRobots *sg_robots_parse(const char *bytes, size_t length, const char *agent) {
    Parser parser = {.agent = agent, .sitemaps = g_ptr_array_new_with_free_func(g_free)};
    for (size_t i = 0; i < G_N_ELEMENTS(parser.audiences); i++) {
        parser.audiences[i].rules = g_array_new(FALSE, FALSE, sizeof(Rule));
        g_array_set_clear_func(parser.audiences[i].rules, rule_clear);
    }
    g_autoptr(GString) text = g_string_new_len(bytes, (gssize)MIN(length, SG_LARGEST_ROBOTS_FILE));
    char *line = text->str;
    for (const char *mark = "\xEF\xBB\xBF"; *mark && *line == *mark; mark++)
        line++;
    for (char *end; line < text->str + text->len; line = end + 1) {
        end = line + strcspn(line, "\r\n");
        *end = '\0';
        read_line(&parser, line);
    }

    bool is_named = parser.audiences[US].exists;
    const Audience *ours = &parser.audiences[is_named ? US : EVERYONE];
    g_array_unref(parser.audiences[is_named ? EVERYONE : US].rules);
    SgRobots *robots = g_new(SgRobots, 1);
    *robots = (SgRobots){ours->rules, ours->crawl_delay, parser.sitemaps};
    return robots;
}

void sg_robots_free(SgRobots *robots) {
    if (!robots)
        return;
    g_array_unref(robots->rules);
    g_ptr_array_unref(robots->sitemaps);
    g_free(robots);
}

/* How much of `pattern` the character at `path` matches: "%2A" and "%24" are a literal * and $. */
static size_t matched_length(const char *pattern, const char *path) {
    if (*pattern == *path)
        return 1;
    return (*path == '*' || *path == '$') && sg_url_unescape(pattern) == *path ? 3 : 0;
}

/* Going back to the last star is enough, which keeps the time polynomial. */
static bool matches(const char *pattern, const char *path) {
    const char *after_star = NULL;
    const char *star_end = NULL;
    while (*pattern) {
        bool wants_end = pattern[0] == '$' && !pattern[1];
        size_t step = *path && !wants_end ? matched_length(pattern, path) : 0;
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = path;
        } else if (wants_end && !*path) {
            return true;
        } else if (step > 0) {
            pattern += step;
            path++;
        } else if (after_star && *star_end) {
            pattern = after_star;
            path = ++star_end;
        } else {
            return false;
        }
    }
    return true;
}

bool sg_robots_allow(const SgRobots *robots, const char *path) {
    const Rule *best = NULL;
    for (unsigned i = 0; i < robots->rules->len; i++) {
        const Rule *rule = &g_array_index(robots->rules, Rule, i);
        bool outranks = !best || rule->length + rule->allows > best->length;
        if (outranks && matches(rule->pattern, path))
            best = rule;
    }
    return !best || best->allows || strcmp(path, "/robots.txt") == 0;
}
