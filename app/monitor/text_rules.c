#include "app/monitor/text_rules.h"

#include "crawl/url_secrets.h"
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

/* The lines for the digest are read first. If a file is edited between the two reads, the next load
 * then has another digest, and the pages are read again. */
static bool read_patterns(SgTextRules *rules, const char *own, const char *shared,
                          GString *description, GError **error) {
    const char *const paths[] = {own ? own : shared, own ? shared : NULL, NULL};
    for (const char *const *path = paths; *path; path++) {
        g_auto(GStrv) lines = sg_read_lines(*path, NULL);
        describe_lines(description, lines);
    }
    if (*paths)
        rules->patterns = sg_patterns_read_all(paths, error);
    return !*paths || rules->patterns;
}

SgTextRules *sg_text_rules_new(const SgWatchConfig *config, const SgWatchedSite *site,
                               SgLanguages *languages, GError **error) {
    g_autoptr(SgTextRules) rules = g_new0(SgTextRules, 1);
    rules->languages = languages;
    rules->ignored = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    g_autoptr(GString) description = g_string_new(site->text.language);
    g_string_append(description, "\n" SG_VERSION "\n");
    if (!sg_is_topic(site) &&
        !read_patterns(rules, site->text.patterns, config->patterns, description, error))
        return NULL;
    for (char **source = site->ignore; source && *source; source++) {
        GRegex *regex = g_regex_new(*source, G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, error);
        if (!regex)
            return NULL;
        g_ptr_array_add(rules->ignored, regex);
    }
    describe_lines(description, site->ignore);
    rules->digest = sg_digest(description->str, description->len);
    return g_steal_pointer(&rules);
}

/* Even a digest of a secret would let it be guessed. */
static void describe_addresses(GString *description, char **addresses) {
    g_autoptr(GRegex) account = g_regex_new("[^/]*@", G_REGEX_RAW, 0, NULL);
    for (; addresses && *addresses; addresses++) {
        g_autofree char *masked = sg_without_url_secrets(*addresses);
        g_autofree char *plain = g_regex_replace_literal(account, masked, -1, 0, "", 0, NULL);
        /* A folder's path depends on where the monitor was started. */
        g_autofree char *folder = g_file_test(*addresses, G_FILE_TEST_EXISTS)
                                      ? g_canonicalize_filename(*addresses, NULL)
                                      : NULL;
        g_string_append_printf(description, "%s\n", folder ? folder : plain);
    }
}

int64_t sg_addresses_digest(const SgWatchedSite *site) {
    g_autoptr(GString) description = g_string_new(NULL);
    describe_addresses(description, site->crawl.sources);
    return sg_digest(description->str, description->len);
}

int64_t sg_settings_digest(const SgWatchedSite *site, const SgTextRules *rules) {
    g_auto(SgSettings) settings = {0};
    sg_crawl_options_add_scope(&site->crawl, &settings);
    sg_crawl_options_add_limits(&site->crawl, &settings);
    sg_settings_add(&settings, SG_SETTING_BASE_URL, site->crawl.base_url);
    g_autofree char *options = sg_settings_format(&settings);
    g_autoptr(GString) description = g_string_new(options);
    describe_addresses(description, site->crawl.sources);
    describe_addresses(description, site->crawl.discovery.engines);
    g_string_append_printf(description, "%" G_GINT64_FORMAT, rules->digest);
    return sg_digest(description->str, description->len);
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
