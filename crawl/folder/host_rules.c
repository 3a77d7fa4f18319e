#include "crawl/folder/host_rules.h"

#include "crawl/folder/files.h"
#include "page/url/url.h"

#include <string.h>

typedef struct {
    char *origin;
    char *prefix;
    size_t prefix_length;
    GRegex *pattern;
    char **query;
    char *target;
    unsigned status;
    bool is_forced;
} Rule;

struct SgHostRules {
    GArray *list;
    bool has_catch_all;
};

static void rule_clear(void *data) {
    Rule *rule = data;
    g_free(rule->origin);
    g_free(rule->prefix);
    g_regex_unref(rule->pattern);
    g_strfreev(rule->query);
    g_free(rule->target);
}

SgHostRules *sg_host_rules_new(void) {
    SgHostRules *rules = g_new0(SgHostRules, 1);
    rules->list = g_array_new(FALSE, FALSE, sizeof(Rule));
    g_array_set_clear_func(rules->list, rule_clear);
    return rules;
}

void sg_host_rules_free(SgHostRules *rules) {
    if (!rules)
        return;
    g_array_unref(rules->list);
    g_free(rules);
}

bool sg_host_rules_add(SgHostRules *rules, const SgHostRule *rule) {
    if (rule->status < 200 || rule->status > 599)
        return false;
    g_autofree char *whole = g_strdup_printf("^(?:%s)$", rule->pattern);
    Rule copy = {.pattern = g_regex_new(whole, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0, NULL),
                 .status = rule->status,
                 .is_forced = rule->is_forced};
    if (!copy.pattern)
        return false;
    copy.origin = g_strdup(rule->origin);
    copy.prefix = g_strdup(rule->prefix);
    copy.prefix_length = strlen(rule->prefix);
    copy.query = g_strdupv(rule->query);
    copy.target = g_strdup(rule->target);
    g_array_append_val(rules->list, copy);
    rules->has_catch_all |= rule->status < 400 && g_regex_get_capture_count(copy.pattern) > 0 &&
                            rule->target[0] == '/' && !strpbrk(rule->target, ":$");
    return true;
}

unsigned sg_host_rules_count(const SgHostRules *rules) {
    return rules->list->len;
}

bool sg_host_rules_have_catch_all(const SgHostRules *rules) {
    return rules->has_catch_all;
}

/* Whether `query` has what the rule needs. `values` gets those of the placeholders. */
static bool match_query(const Rule *rule, const char *query, GHashTable *values) {
    if (!rule->query)
        return true;
    g_autoptr(GHashTable) given =
        g_uri_parse_params(query + (*query == '?'), -1, "&", G_URI_PARAMS_PARSE_RELAXED, NULL);
    for (char **needed = rule->query; *needed; needed++) {
        g_autofree char *name = g_strndup(*needed, strcspn(*needed, "="));
        const char *wanted = *needed + strlen(name) + 1;
        const char *value = given ? g_hash_table_lookup(given, name) : NULL;
        if (!value || (*wanted != ':' && strcmp(value, wanted) != 0))
            return false;
        if (*wanted == ':')
            g_hash_table_insert(values, g_strdup(wanted + 1), g_strdup(value));
    }
    return true;
}

/* What ":name" or "$1" at `*at` stands for, as a new string, and moves past it; or NULL. */
static char *take_placeholder(const char **at, const GMatchInfo *match, GHashTable *values) {
    if (**at == '$' && g_ascii_isdigit((*at)[1])) {
        char *group = g_match_info_fetch(match, (*at)[1] - '0');
        *at += group ? 2 : 0;
        return group;
    }
    if (**at != ':')
        return NULL;
    g_autofree char *name = g_strndup(*at + 1, strspn(*at + 1, SG_PLACEHOLDER_LETTERS));
    int number = *name ? g_regex_get_string_number(g_match_info_get_regex(match), name) : -1;
    char *value = number > 0 ? g_match_info_fetch(match, number)
                             : g_strdup(g_hash_table_lookup(values, name));
    if (!value && number <= 0)
        return NULL;
    *at += 1 + strlen(name);
    /* The target may repeat the modifier of the source, as in "/docs/:path*". */
    *at += **at == '*' || **at == '+' || (**at == '?' && strchr("/", (*at)[1]));
    return value ? value : g_strdup("");
}

static GString *fill_target(const Rule *rule, const GMatchInfo *match, GHashTable *values) {
    GString *target = g_string_new(NULL);
    for (const char *at = rule->target; *at;) {
        g_autofree char *value = take_placeholder(&at, match, values);
        if (value)
            g_string_append_uri_escaped(target, value, SG_UNESCAPED_IN_PATH, FALSE);
        else
            g_string_append_c(target, *at++);
    }
    /* An empty placeholder must not turn a path into the name of a host. */
    while (g_str_has_prefix(target->str, "//") && !g_str_has_prefix(rule->target, "//"))
        g_string_erase(target, 0, 1);
    return target;
}

static char *apply_rule(const Rule *rule, const char *url, const char *path) {
    const char *query = sg_url_split(url).query;
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if ((rule->origin && !sg_url_has_origin(url, rule->origin)) ||
        !g_regex_match(rule->pattern, path, 0, &match) || !match_query(rule, query, values))
        return NULL;
    g_autoptr(GString) written = fill_target(rule, match, values);
    if (!rule->query && !strchr(written->str, '?'))
        g_string_insert(written, (gssize)strcspn(written->str, "#"), query);
    g_autoptr(GString) target = g_string_new(NULL);
    return sg_url_resolve(target, written->str, url, NULL) ? g_strdup(target->str) : NULL;
}

/* A crawl takes http and https, and a host with and without "www.", for one site. */
static bool is_same_address(const char *a, const char *b) {
    return strcmp(sg_without_www(sg_url_split(a).host), sg_without_www(sg_url_split(b).host)) == 0;
}

char *sg_host_rules_apply(const SgHostRules *rules, const char *url, bool has_file,
                          unsigned *status) {
    if (rules->list->len == 0)
        return NULL;
    SgUrlParts parts = sg_url_split(url);
    g_autofree char *path = g_uri_unescape_segment(parts.path, parts.query, NULL);
    for (unsigned i = 0; path && i < rules->list->len; i++) {
        const Rule *rule = &g_array_index(rules->list, Rule, i);
        if ((has_file && !rule->is_forced) || strncmp(path, rule->prefix, rule->prefix_length) != 0)
            continue;
        g_autofree char *target = apply_rule(rule, url, path);
        if (target && !(rule->status / 100 == 3 && is_same_address(url, target))) {
            *status = rule->status;
            return g_steal_pointer(&target);
        }
    }
    return NULL;
}

void sg_pattern_append_literal(GString *pattern, char byte) {
    g_string_append_printf(pattern, g_ascii_isalnum(byte) ? "%c" : "\\x%02x", (unsigned char)byte);
}

char *sg_pattern_prefix(const char *source, const char *special) {
    size_t length = strcspn(source, special);
    /* The last slash may be optional. */
    return g_strndup(source, length - (length > 0 && source[length - 1] == '/'));
}
