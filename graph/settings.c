#include "graph/settings.h"

#include "graph/address.h"
#include "page/url/url_path.h"

#include <string.h>

static const char stay_in_folder[] = "--stay-in-folder";

static char **lines_of(const SgSiteInfo *info) {
    return g_strsplit(info->settings ? info->settings : "", "\n", -1);
}

char **sg_setting_values(const SgSiteInfo *info, const char *option) {
    g_auto(GStrv) lines = lines_of(info);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, option) && (*line)[strlen(option)] == ' ')
            g_strv_builder_add(builder, *line + strlen(option) + 1);
    g_auto(GStrv) values = g_strv_builder_end(builder);
    return *values ? g_steal_pointer(&values) : NULL;
}

bool sg_has_setting_value(const SgSiteInfo *info, const char *option) {
    g_auto(GStrv) values = sg_setting_values(info, option);
    return values;
}

bool sg_has_setting(const SgSiteInfo *info, const char *flag) {
    g_auto(GStrv) lines = lines_of(info);
    return g_strv_contains((const char *const *)lines, flag);
}

static void describe_patterns(GString *text, const char *option, char **patterns) {
    for (; patterns && *patterns; patterns++)
        g_string_append_printf(text, "%s%s '%s'", text->len > 0 ? " " : "", option, *patterns);
}

char *sg_describe_url_filter(char **include, char **exclude) {
    GString *text = g_string_new(NULL);
    describe_patterns(text, "--include", include);
    describe_patterns(text, "--exclude", exclude);
    return g_string_free(text, text->len == 0);
}

char *sg_describe_crawl_filter(const SgSiteInfo *info) {
    g_auto(GStrv) include = sg_setting_values(info, "--include");
    g_auto(GStrv) exclude = sg_setting_values(info, "--exclude");
    g_autofree char *patterns = sg_describe_url_filter(include, exclude);
    return sg_has_setting(info, stay_in_folder) ? g_strjoin(" ", stay_in_folder, patterns, NULL)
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
