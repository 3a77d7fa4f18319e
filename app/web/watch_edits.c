/* Editing the watched sites and their patterns. */
#include "app/monitor/config_edit.h"
#include "app/web/crawl_allowlist.h"
#include "app/web/handlers.h"
#include "app/web/served_folder.h"
#include "app/web/watch_config.h"
#include "base/error.h"
#include "base/located_error.h"
#include "crawl/starts.h"
#include "graph/text_file.h"
#include "search/pattern/patterns.h"

#include <string.h>

static bool is_editable(const char *key) {
    static const char *const own[] = {"url", "every", "from", "until", "ignore", "language", NULL};
    return g_strv_contains(own, key) || sg_web_allows_option(key);
}

/* The configuration, if it has the request's `site` or the request names none. */
static SgWatchConfig *config_for(const SgWeb *web, const SgWebRequest *request, GError **error) {
    g_autoptr(SgWatchConfig) config = sg_web_watch_config(web->root, error);
    const char *site = sg_web_request_text(request, "site");
    if (config && site && !sg_web_request_text(request, "new") &&
        !sg_watch_config_site(config, site)) {
        sg_fail(error, "no site named '%s' is watched", site);
        return NULL;
    }
    return g_steal_pointer(&config);
}

bool sg_web_get_watched_site(SgWeb *web, const SgWebRequest *request, SgReply *reply,
                             GError **error) {
    const char *site = sg_web_request_require(request, "site", error);
    g_autoptr(SgWatchConfig) config = site ? config_for(web, request, error) : NULL;
    if (!config)
        return false;
    json_t *values = json_object();
    for (size_t i = 0; i < config->ini->len; i++) {
        const char *key = sg_ini_at(config->ini, i)->key;
        g_autofree char *value =
            key && is_editable(key) ? sg_watch_config_get(config, site, key) : NULL;
        if (value)
            json_object_set_new(values, key, sg_json_text(value));
    }
    return sg_reply_json(reply, values);
}

/* A new address is saved with its scheme, so that it is never mistaken for a local folder. */
static char *url_to_save(const SgWatchConfig *config, const char *name, const char *typed,
                         GError **error) {
    g_autofree char *present = sg_watch_config_get(config, name, "url");
    if (g_strcmp0(present, typed) == 0)
        return g_steal_pointer(&present);
    if (present && sg_has_secrets(&sg_watch_config_site(config, name)->crawl.secrets)) {
        sg_web_fail_field(error, "url",
                          "this site has credentials; change it in " SG_WEB_WATCH_CONFIG);
        return NULL;
    }
    g_autofree char *address = sg_web_address(typed, error);
    if (!address)
        return NULL;
    SgCrawlOptions options = sg_crawl_defaults;
    options.sources = (char *[]){address, NULL};
    SgStarts starts;
    char *url = sg_starts_read(&starts, &options, error) ? g_strdup(starts.urls->pdata[0]) : NULL;
    sg_starts_clear(&starts);
    return url;
}

/* The form knows no lines of the file, so an error at a key becomes one at the field of its name.
 */
static bool move_error_to_form(GError **error) {
    const SgErrorLocation *location = error ? sg_error_location(*error) : NULL;
    if (!location)
        return false;
    g_autoptr(GError) in_file = g_steal_pointer(error);
    return location->key ? sg_web_fail_field(error, location->key, location->cause)
                         : sg_fail(error, "%s", location->cause);
}

bool sg_web_save_watched_site(SgWeb *web, const SgWebRequest *request, SgReply *reply,
                              GError **error) {
    const char *name = sg_web_request_require(request, "site", error);
    const char *typed = name ? sg_web_request_require(request, "url", error) : NULL;
    g_autoptr(SgWatchConfig) config = typed ? config_for(web, request, error) : NULL;
    if (!config)
        return false;
    if (sg_web_request_text(request, "new") && sg_watch_config_site(config, name))
        return sg_web_fail_field(error, "site", "a site of this name is watched already");
    g_autofree char *url = url_to_save(config, name, typed, error);
    if (!url)
        return false;

    g_autoptr(GArray) settings = g_array_new(FALSE, FALSE, sizeof(SgWatchSetting));
    const char *key;
    json_t *value;
    json_object_foreach(request->fields, key, value) {
        SgWatchSetting setting = {key, g_str_equal(key, "url") ? url : json_string_value(value)};
        if (!sg_web_check_url_patterns(key, setting.value, error))
            return false;
        if (is_editable(key))
            g_array_append_val(settings, setting);
        else if (!g_str_equal(key, "site") && !g_str_equal(key, "new"))
            return sg_fail_usage(error, "the key '%s' cannot be set from a browser", key);
    }
    if (!sg_watch_config_set_site(config->path, name, (SgWatchSetting *)settings->data,
                                  settings->len, error))
        return move_error_to_form(error);
    /* Adding the first site starts the watcher. If that fails, the user sees the error on pressing
     * Start. */
    if (config->sites->len == 0 && !sg_web_watch_runs_commands(config))
        sg_watch_service_start(web->watch_service, false, NULL);
    return sg_reply_done(reply);
}

bool sg_web_remove_watched_site(SgWeb *web, const SgWebRequest *request, SgReply *reply,
                                GError **error) {
    const char *site = sg_web_request_require(request, "site", error);
    g_autoptr(SgWatchConfig) config = site ? config_for(web, request, error) : NULL;
    return config && sg_watch_config_remove_site(config->path, site, error) && sg_reply_done(reply);
}

/* The new path of the patterns that the site's own section names, or [monitor] if `site` is NULL.
 */
static char *patterns_path(const SgWatchConfig *config, const char *site) {
    g_autofree char *written = sg_watch_config_get(config, site, "patterns");
    return written ? g_canonicalize_filename(written, config->folder) : NULL;
}

bool sg_web_get_patterns(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    g_autoptr(SgWatchConfig) config = config_for(web, request, error);
    if (!config)
        return false;
    g_autofree char *path = patterns_path(config, sg_web_request_text(request, "site"));
    g_auto(GStrv) lines = path && g_file_test(path, G_FILE_TEST_EXISTS) ? sg_read_lines(path, error)
                                                                        : g_new0(char *, 1);
    g_autofree char *text = lines ? g_strjoinv("\n", lines) : NULL;
    return text && sg_reply_json(reply, json_pack("{ss}", "text", text));
}

static bool name_patterns(const SgWatchConfig *config, const char *site, const char *file,
                          GError **error) {
    return sg_watch_config_set_site(config->path, site, &(SgWatchSetting){"patterns", file}, 1,
                                    error);
}

/* An empty text removes the key `patterns` from the configuration. */
static bool save_patterns(const SgWatchConfig *config, const char *site, const char *text,
                          GError **error) {
    if (!*text)
        return name_patterns(config, site, NULL, error);
    g_autofree char *path = patterns_path(config, site);
    g_autofree char *preferred = g_strconcat("patterns", site ? "-" : NULL, site, NULL);
    g_autofree char *new_name = path ? NULL : sg_web_unused_name(config->folder, preferred, ".txt");
    if (new_name)
        path = g_build_filename(config->folder, new_name, NULL);
    g_autoptr(SgOutput) output = sg_output_open(path, error);
    if (output)
        fprintf(output->stream, "%s\n", text);
    return output && sg_output_commit(output, error) &&
           (!new_name || name_patterns(config, site, new_name, error));
}

/* An error of the text as a whole is shown at its start. */
static json_t *describe_fault(const GError *fault) {
    const SgErrorLocation *location = sg_error_location(fault);
    SgErrorLocation at = location ? *location : (SgErrorLocation){1, 1, .cause = fault->message};
    return json_pack("{s{si si so}}", "fault", "line", (int)at.line, "column", (int)at.column,
                     "message", sg_json_text(at.cause));
}

bool sg_web_check_patterns(SgWeb *web, const SgWebRequest *request, SgReply *reply,
                           GError **error) {
    g_autoptr(SgWatchConfig) config = config_for(web, request, error);
    if (!config)
        return false;
    const char *given = sg_web_request_text(request, "text");
    g_autofree char *text = g_strchomp(g_strdup(given ? given : ""));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GError) fault = NULL;
    g_autoptr(SgPatterns) patterns =
        *text ? sg_patterns_parse((const char *const *)lines, "the text", &fault) : NULL;
    if (fault)
        return sg_reply_json(reply, describe_fault(fault));
    if (sg_web_request_text(request, "save") &&
        !save_patterns(config, sg_web_request_text(request, "site"), text, error))
        return false;
    return sg_reply_json(reply,
                         json_pack("{si}", "count", patterns ? (int)patterns->items->len : 0));
}
