#include "metrics/section_rules.h"

#include "base/error.h"
#include "graph/text_file.h"
#include "graph/url_filter.h"
#include "page/squeeze.h"

#define EXAMPLE "'Shop: ^/products/'"

/* A name, a colon, a pattern and perhaps a comment. People quote either part as they would in a
 * shell or in YAML, and a word processor curls the quotes. */
#define QUOTED "[\"'“‘„](.+?)[\"'”’“]"
static const char line_syntax[] =
    "^(?|" QUOTED "|([^:：]+?)) ?[:：](?!//) ?+(?|" QUOTED "|([^#].*?))(?: #.*)?$";

static bool add_line(SgSectionRules *rules, const GRegex *syntax, const char *line, unsigned number,
                     GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    sg_squeeze_append(text, 0, line, strlen(line));
    if (!*g_strchomp(text->str) || *text->str == '#')
        return true;
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(syntax, text->str, 0, &match))
        return sg_fail_usage(error, "%s:%u: expected a name, a colon and a pattern, as in " EXAMPLE,
                             rules->path, number);
    g_autofree char *pattern = g_match_info_fetch(match, 2);
    g_autofree char *origin = g_strdup_printf("%s:%u: a section", rules->path, number);
    GRegex *regex = sg_url_pattern_new(pattern, origin, error);
    if (!regex)
        return false;
    g_ptr_array_add(rules->names, g_match_info_fetch(match, 1));
    g_ptr_array_add(rules->patterns, regex);
    return true;
}

SgSectionRules *sg_section_rules_read(const char *path, GError **error) {
    g_auto(GStrv) lines = sg_read_lines(path, error);
    if (!lines)
        return NULL;
    g_autoptr(SgSectionRules) rules = g_new(SgSectionRules, 1);
    *rules = (SgSectionRules){g_strdup(path), g_ptr_array_new_with_free_func(g_free),
                              g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref)};
    g_autoptr(GRegex) syntax = g_regex_new(line_syntax, 0, 0, NULL);
    for (unsigned i = 0; lines[i]; i++)
        if (!add_line(rules, syntax, lines[i], i + 1, error))
            return NULL;
    if (rules->names->len > 0)
        return g_steal_pointer(&rules);
    sg_fail_usage(error, "%s names no section; write one a line, as in " EXAMPLE, path);
    return NULL;
}

void sg_section_rules_free(SgSectionRules *rules) {
    if (!rules)
        return;
    g_free(rules->path);
    g_ptr_array_unref(rules->names);
    g_ptr_array_unref(rules->patterns);
    g_free(rules);
}

int sg_section_rule_of(const SgSectionRules *rules, const char *url) {
    return sg_url_first_match((GRegex *const *)rules->patterns->pdata, rules->patterns->len, url);
}
