#include "restructure/plan/url_pattern.h"

#include <string.h>

#define NAME "([A-Za-z][\\w-]{0,31})"

struct SgUrlPattern {
    GPtrArray *texts; /* Those around the placeholders: one more than there are names. */
    GPtrArray *names; /* NULL-ended. */
    GRegex *regex;    /* With a group for each name. NULL if the pattern is too long for one. */
};

bool sg_has_placeholder(const char *text) {
    return strchr(text, '{') && g_regex_match_simple("\\{" NAME "\\}", text, 0, 0);
}

const char *sg_placeholder_regex(const char *name) {
    if (strcmp(name, "year") == 0)
        return "(?:19|20)[0-9][0-9]";
    if (strcmp(name, "month") == 0)
        return "1[0-2]|0?[1-9]";
    if (strcmp(name, "day") == 0)
        return "3[01]|[12][0-9]|0?[1-9]";
    return "[^/?#]+";
}

static GRegex *compile(const SgUrlPattern *pattern) {
    g_autoptr(GString) source = g_string_new("^");
    bool in_query = false;
    for (guint i = 0; i < pattern->texts->len; i++) {
        g_autofree char *escaped = g_regex_escape_string(pattern->texts->pdata[i], -1);
        const char *name = pattern->names->pdata[i];
        in_query |= strchr(escaped, '?') != NULL;
        g_string_append(source, escaped);
        if (name)
            g_string_append_printf(source, "(%s)",
                                   in_query ? "[^&#]+" : sg_placeholder_regex(name));
    }
    g_string_append(source, "(?:(?<=/)|(?![^/?]))");
    return g_regex_new(source->str, G_REGEX_OPTIMIZE | G_REGEX_RAW, 0, NULL);
}

SgUrlPattern *sg_url_pattern_parse(const char *url) {
    SgUrlPattern *pattern = g_new(SgUrlPattern, 1);
    *pattern = (SgUrlPattern){.texts = g_ptr_array_new_with_free_func(g_free),
                              .names = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GRegex) placeholder = g_regex_new("(?:\\{|%7B)" NAME "(?:\\}|%7D)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int position = 0;
    for (g_regex_match(placeholder, url, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = 0, end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_ptr_array_add(pattern->texts, g_strndup(url + position, (size_t)(start - position)));
        g_ptr_array_add(pattern->names, g_match_info_fetch(match, 1));
        position = end;
    }
    g_ptr_array_add(pattern->texts, g_strdup(url + position));
    g_ptr_array_add(pattern->names, NULL);
    pattern->regex = compile(pattern);
    return pattern;
}

void sg_url_pattern_free(SgUrlPattern *pattern) {
    if (!pattern)
        return;
    g_ptr_array_unref(pattern->texts);
    g_ptr_array_unref(pattern->names);
    g_clear_pointer(&pattern->regex, g_regex_unref);
    g_free(pattern);
}

const char *sg_url_pattern_prefix(const SgUrlPattern *pattern) {
    return pattern->texts->pdata[0];
}

const char *const *sg_url_pattern_names(const SgUrlPattern *pattern) {
    return (const char *const *)pattern->names->pdata;
}

size_t sg_url_pattern_match(const SgUrlPattern *pattern, const char *url, GHashTable *values) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!pattern->regex || !g_regex_match(pattern->regex, url, 0, &match))
        return 0;
    for (int i = 0; values && pattern->names->pdata[i]; i++)
        g_hash_table_insert(values, g_strdup(pattern->names->pdata[i]),
                            g_match_info_fetch(match, i + 1));
    int end = 0;
    g_match_info_fetch_pos(match, 0, NULL, &end);
    return (size_t)end;
}

char *sg_url_pattern_fill(const SgUrlPattern *pattern, GHashTable *values) {
    GString *url = g_string_new(sg_url_pattern_prefix(pattern));
    for (guint i = 0; pattern->names->pdata[i]; i++) {
        const char *value = g_hash_table_lookup(values, pattern->names->pdata[i]);
        const char *text = pattern->texts->pdata[i + 1];
        g_string_append(url, value);
        g_string_append(url, text + (*text == '/' && g_str_has_suffix(url->str, "/")));
    }
    return g_string_free(url, FALSE);
}
