#include "app/web/crawl_form.h"

#include "api/collect/crawl_options.h"
#include "app/web/crawl_allowlist.h"
#include "base/error.h"
#include "base/strv.h"
#include "graph/settings.h"

static const SgOptionGroup *group_of(const SgCrawlOptions *options) {
    return options->discovery.is_on ? &sg_discover_group : &sg_crawl_group;
}

void sg_crawl_form_free(SgCrawlForm *form) {
    sg_option_group_clear(group_of(&form->options), &form->options);
    g_strfreev(form->options.sources);
    json_decref(form->fields);
    g_free(form);
}

/* Those that are not blank. */
static char **lines_of(const char *text) {
    g_auto(GStrv) lines = g_strsplit_set(text ? text : "", "\r\n", -1);
    char **kept = g_new0(char *, 1);
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line))
            sg_strv_take(&kept, g_strdup(*line));
    return kept;
}

/* Each line of `text` is one use of the option. */
static bool set_option(const char *name, const char *text, SgCrawlOptions *options,
                       GError **error) {
    const SgOption *option = sg_option_find(group_of(options), name);
    if (!option || !sg_web_allows_option(name))
        return sg_fail_usage(error, "the option '%s' cannot be set from a browser", name);
    g_auto(GStrv) lines = lines_of(text);
    for (char **line = lines; *line; line++)
        if (!option->type->parse(option, *line, (char *)options + option->offset, error))
            return sg_web_blame_field(error, name);
    return sg_web_check_url_patterns(name, text, error);
}

static bool read_addresses(const SgWebRequest *request, SgCrawlOptions *options, GError **error) {
    bool has_engine = options->discovery.is_on && sg_web_request_text(request, "engine");
    g_auto(GStrv) lines = lines_of(sg_web_request_text(request, "url"));
    if (!*lines && !has_engine)
        return sg_web_fail_field(error, "url", "this is needed");
    options->sources = g_new0(char *, 1);
    for (char **line = lines; *line; line++) {
        char *address = sg_web_address(*line, error);
        if (!address)
            return false;
        sg_strv_take(&options->sources, address);
    }
    return true;
}

SgCrawlForm *sg_crawl_form_read(json_t *fields, GError **error) {
    static const char *const own_fields[] = {"url", "name", "log", "discover", NULL};
    const SgWebRequest *request = &(SgWebRequest){.fields = fields};
    g_autoptr(SgCrawlForm) form = g_new0(SgCrawlForm, 1);
    sg_option_group_init(&sg_crawl_group, &form->options);
    form->options.discovery.is_on = sg_web_request_text(request, "discover");
    form->fields = json_deep_copy(fields);
    if ((form->options.discovery.is_on && !sg_web_request_require(request, "query", error)) ||
        !read_addresses(request, &form->options, error))
        return NULL;
    const char *name;
    json_t *value;
    json_object_foreach(fields, name, value) {
        const char *text = sg_web_request_text(request, name);
        if (text && !g_strv_contains(own_fields, name) &&
            !set_option(name, text, &form->options, error))
            return NULL;
    }
    return g_steal_pointer(&form);
}

static const char *field_of(SgSetting setting, char *const *values) {
    if (setting == SG_SETTING_SOURCE)
        return g_str_has_prefix(values[0], "http") ? "url" : NULL;
    if (setting == SG_SETTING_DISCOVER)
        return "discover";
    const char *option = sg_setting_option(setting);
    return option && sg_web_allows_option(option) ? option : NULL;
}

json_t *sg_crawl_form_fields(const SgSiteInfo *info, GError **error) {
    g_auto(SgSettings) settings = sg_settings_parse(info->settings);
    json_auto_t *fields = json_pack("{ss}", "log", "yes");
    for (SgSetting setting = 0; setting < SG_SETTING_COUNT; setting++) {
        char **values = settings.values[setting];
        if (!values)
            continue;
        const char *field = field_of(setting, values);
        if (!field) {
            sg_fail(error, "this site was imported, or crawled in a way that the form does not "
                           "offer; start a new crawl on the Sites screen");
            return NULL;
        }
        g_autofree char *text = g_strjoinv("\n", values);
        json_object_set_new(fields, field, sg_json_text(*text ? text : "yes"));
    }
    return json_incref(fields);
}
