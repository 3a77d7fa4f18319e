#include "graph/settings.h"

#include "base/strv.h"
#include "graph/address.h"
#include "page/url/url_path.h"

#include <string.h>

/* The first word of each line. A source has none. */
static const char *const keywords[SG_SETTING_COUNT] = {
    [SG_SETTING_SOURCE] = "",
    [SG_SETTING_IMPORT] = "import",
    [SG_SETTING_BASE_URL] = "--base-url",
    [SG_SETTING_INCLUDE] = "--include",
    [SG_SETTING_EXCLUDE] = "--exclude",
    [SG_SETTING_DROP_PARAM] = "--drop-param",
    [SG_SETTING_DROP_QUERY] = "--drop-query",
    [SG_SETTING_SUBDOMAINS] = "--subdomains",
    [SG_SETTING_STAY_IN_FOLDER] = "--stay-in-folder",
    [SG_SETTING_IGNORE_ROBOTS] = "--ignore-robots",
    [SG_SETTING_DISCOVER] = "discover",
    [SG_SETTING_JOB] = "--job",
    [SG_SETTING_WORKER] = "--worker",
    [SG_SETTING_WORKERS] = "--workers",
    [SG_SETTING_PARTITION] = "--partition",
    [SG_SETTING_MODE] = "--mode",
    [SG_SETTING_ORDER] = "--order",
    [SG_SETTING_QUERY] = "--query",
    [SG_SETTING_SYNONYMS] = "--synonyms",
    [SG_SETTING_PLACE] = "--place",
    [SG_SETTING_KEEP] = "--keep",
    [SG_SETTING_POST_FORMS] = "--post-forms",
    [SG_SETTING_MAX_PAGES] = "--max-pages",
    [SG_SETTING_MAX_DEPTH] = "--max-depth",
    [SG_SETTING_START] = "--start",
    [SG_SETTING_RAW] = "--raw",
    [SG_SETTING_UNDIRECTED] = "--undirected",
    [SG_SETTING_NO_TRAP_GUARD] = "--no-trap-guard",
    [SG_SETTING_FOLLOW_ACTIONS] = "--follow-actions",
    [SG_SETTING_NO_SITEMAPS] = "--no-sitemaps",
    [SG_SETTING_NO_RESOURCES] = "--no-resources",
    [SG_SETTING_CHECK_EXTERNAL] = "--check-external",
    [SG_SETTING_DOCUMENTS] = "--documents",
    [SG_SETTING_RENDER] = "--render",
    [SG_SETTING_NO_THIRD_PARTY] = "--no-third-party",
};

const char *sg_setting_option(SgSetting setting) {
    return g_str_has_prefix(keywords[setting], "--") ? keywords[setting] + 2 : NULL;
}

void sg_settings_clear(SgSettings *settings) {
    for (SgSetting setting = 0; setting < SG_SETTING_COUNT; setting++)
        g_clear_pointer(&settings->values[setting], g_strfreev);
}

SgSettings sg_settings_copy(const SgSettings *settings) {
    SgSettings copy;
    for (SgSetting setting = 0; setting < SG_SETTING_COUNT; setting++)
        copy.values[setting] = g_strdupv(settings->values[setting]);
    return copy;
}

void sg_settings_add(SgSettings *settings, SgSetting setting, const char *value) {
    if (value)
        sg_strv_take(&settings->values[setting], g_strdup(value));
}

void sg_settings_add_all(SgSettings *settings, SgSetting setting, char *const *values) {
    for (; values && *values; values++)
        sg_settings_add(settings, setting, *values);
}

void sg_settings_add_flag(SgSettings *settings, SgSetting setting, bool is_set) {
    sg_settings_add(settings, setting, is_set ? "" : NULL);
}

static void parse_line(SgSettings *settings, const char *line) {
    size_t length = strcspn(line, " ");
    for (SgSetting setting = SG_SETTING_SOURCE + 1; setting < SG_SETTING_COUNT; setting++) {
        if (strlen(keywords[setting]) == length && g_str_has_prefix(line, keywords[setting])) {
            sg_settings_add(settings, setting, line + length + (line[length] == ' '));
            return;
        }
    }
    sg_settings_add(settings, SG_SETTING_SOURCE, line);
}

SgSettings sg_settings_parse(const char *text) {
    SgSettings settings = {0};
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (char **line = lines; *line; line++)
        if (**line)
            parse_line(&settings, *line);
    return settings;
}

static char *format_up_to(const SgSettings *settings, SgSetting end) {
    GString *text = g_string_new(NULL);
    for (SgSetting setting = 0; setting < end; setting++)
        for (char **value = settings->values[setting]; value && *value; value++)
            g_string_append_printf(text, "%s%s%s\n", keywords[setting],
                                   *keywords[setting] && **value ? " " : "", *value);
    return g_string_free(text, FALSE);
}

char *sg_settings_format(const SgSettings *settings) {
    return format_up_to(settings, SG_SETTING_COUNT);
}

bool sg_settings_have_same_scope(const SgSettings *a, const SgSettings *b) {
    g_autofree char *scope_a = format_up_to(a, SG_SETTING_ORDER);
    g_autofree char *scope_b = format_up_to(b, SG_SETTING_ORDER);
    return strcmp(scope_a, scope_b) == 0;
}

bool sg_site_has_setting(const SgSiteInfo *info, SgSetting setting) {
    g_auto(SgSettings) settings = sg_settings_parse(info->settings);
    return settings.values[setting];
}

static void describe_patterns(GString *text, SgSetting setting, char **patterns) {
    for (; patterns && *patterns; patterns++)
        g_string_append_printf(text, "%s%s '%s'", text->len > 0 ? " " : "", keywords[setting],
                               *patterns);
}

char *sg_describe_url_filter(char **include, char **exclude) {
    GString *text = g_string_new(NULL);
    describe_patterns(text, SG_SETTING_INCLUDE, include);
    describe_patterns(text, SG_SETTING_EXCLUDE, exclude);
    return g_string_free(text, text->len == 0);
}

char *sg_describe_crawl_filter(const SgSiteInfo *info) {
    g_auto(SgSettings) settings = sg_settings_parse(info->settings);
    g_autofree char *patterns = sg_describe_url_filter(settings.values[SG_SETTING_INCLUDE],
                                                       settings.values[SG_SETTING_EXCLUDE]);
    return settings.values[SG_SETTING_STAY_IN_FOLDER]
               ? g_strjoin(" ", keywords[SG_SETTING_STAY_IN_FOLDER], patterns, NULL)
               : g_steal_pointer(&patterns);
}

bool sg_url_is_filtered_page(const SgUrlRecord *record) {
    return record->kind == SG_URL_SKIPPED && !(record->flags & SG_URL_UNREACHED) &&
           sg_path_may_be_page(sg_address_of(record->url).path);
}

bool sg_crawl_filter_hides_links(const SgSite *site) {
    g_autofree char *filter = sg_describe_crawl_filter(&site->info);
    for (uint32_t url = sg_site_page_count(site); filter && url < site->url_count; url++)
        if (sg_url_is_filtered_page(&site->urls[url]))
            return true;
    return false;
}
