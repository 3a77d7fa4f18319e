#include "app/monitor/text_rules.h"

#include "graph/text_file.h"

#include <string.h>
#include <xxhash.h>

int64_t sg_digest(const void *bytes, size_t length) {
    return (int64_t)(XXH3_64bits(bytes, length) | 1);
}

static void describe_lines(GString *description, char **lines) {
    for (; lines && *lines; lines++)
        g_string_append_printf(description, "%s\n", *lines);
}

SgTextRules *sg_text_rules_new(const SgWatchedSite *site, SgLanguages *languages, GError **error) {
    g_autoptr(SgTextRules) rules = g_new0(SgTextRules, 1);
    rules->languages = languages;
    rules->ignored = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    const char *path = site->text.patterns;
    /* The lines for the digest are read first. If the file is edited between the two reads, the
     * next load then has another digest, and the pages are read again. */
    g_auto(GStrv) lines = path ? sg_read_lines(path, NULL) : NULL;
    if (path && !(rules->patterns = sg_patterns_read(path, error)))
        return NULL;
    for (char **source = site->ignore; source && *source; source++) {
        GRegex *regex = g_regex_new(*source, G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, error);
        if (!regex)
            return NULL;
        g_ptr_array_add(rules->ignored, regex);
    }
    g_autoptr(GString) description = g_string_new(site->text.language);
    g_string_append(description, "\n" SG_VERSION "\n");
    describe_lines(description, lines);
    describe_lines(description, site->ignore);
    rules->digest = sg_digest(description->str, description->len);
    return g_steal_pointer(&rules);
}

void sg_text_rules_free(SgTextRules *rules) {
    if (!rules)
        return;
    sg_patterns_free(rules->patterns);
    g_ptr_array_unref(rules->ignored);
    g_free(rules);
}

char *sg_text_rules_strip(const SgTextRules *rules, const char *text) {
    char *left = g_strdup(text);
    for (size_t i = 0; i < rules->ignored->len; i++) {
        char *less = g_regex_replace_literal(rules->ignored->pdata[i], left, -1, 0, "", 0, NULL);
        if (less) {
            g_free(left);
            left = less;
        }
    }
    return left;
}

char *sg_text_rules_normalize(const SgTextRules *rules, const char *text) {
    char *normalized = sg_text_rules_strip(rules, text);
    char *end = normalized;
    for (const char *at = normalized; *at; at++)
        if (*at != ' ')
            *end++ = *at;
    *end = '\0';
    return normalized;
}

int64_t sg_text_rules_digest(const SgTextRules *rules, const char *text) {
    g_autofree char *normalized = sg_text_rules_normalize(rules, text);
    return *normalized ? sg_digest(normalized, strlen(normalized)) : 0;
}
