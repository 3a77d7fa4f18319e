/* Editing the watched sites and topics. */
#include "app/web/crawl_allowlist.h"
#include "app/web/handlers.h"
#include "app/web/watch_config.h"
#include "base/error.h"
#include "crawl/starts.h"

#include <string.h>

static bool is_editable(const char *key) {
    static const char *const own[] = {"url",    "every",  "from",     "until",        "paused",
                                      "remind", "ignore", "language", "no-documents", NULL};
    return g_strv_contains(own, key) || sg_web_allows_option(key);
}

bool sg_web_get_watched_site(SgWeb *web, const SgWebRequest *request, SgReply *reply,
                             GError **error) {
    const char *name = sg_web_request_require(request, "site", error);
    g_autoptr(SgWatchConfig) config =
        name ? sg_web_watch_config_for(web->root, request, error) : NULL;
    if (!config)
        return false;
    const SgWatchedSite *site = sg_watch_config_site(config, name);
    json_t *values = json_pack("{ss}", "kind", site && sg_is_topic(site) ? "topic" : "site");
    for (size_t i = 0; i < config->ini->len; i++) {
        const char *key = sg_ini_at(config->ini, i)->key;
        g_autofree char *value =
            key && is_editable(key) ? sg_watch_config_get(config, name, key) : NULL;
        if (value)
            json_object_set_new(values, key, sg_json_text(value));
    }
    return sg_reply_json(reply, values);
}

/* It is saved with its scheme, so that it is never mistaken for a local folder. */
static char *address_to_save(const char *typed, GError **error) {
    g_autofree char *address = sg_web_address(typed, error);
    if (!address)
        return NULL;
    SgCrawlOptions options = sg_crawl_defaults;
    options.sources = (char *[]){address, NULL};
    SgStarts starts;
    char *url = sg_starts_read(&starts, &options, error) ? g_strdup(starts.urls->pdata[0]) : NULL;
    sg_starts_clear(&starts);
    if (!url)
        sg_web_blame_field(error, "url");
    return url;
}

/* The lines that the site has already stay as they are. */
static char *addresses_to_save(const SgWatchConfig *config, const char *name, const char *typed,
                               GError **error) {
    const SgWatchedSite *site = sg_watch_config_site(config, name);
    g_autofree char *written = sg_watch_config_get(config, name, "url");
    g_auto(GStrv) present = g_strsplit(written ? written : "", "\n", -1);
    g_auto(GStrv) lines = g_strsplit_set(typed, "\r\n", -1);
    g_autoptr(GString) addresses = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        bool is_new = *g_strstrip(*line) && !g_strv_contains((const char *const *)present, *line);
        if (is_new && site && sg_crawl_has_credentials(&site->crawl)) {
            sg_web_fail_field(error, "url",
                              "this site has credentials, so a browser cannot change its address");
            return NULL;
        }
        g_autofree char *address = is_new ? address_to_save(*line, error) : g_strdup(*line);
        if (!address)
            return NULL;
        g_string_append_printf(addresses, "%s\n", address);
    }
    return g_strdup(addresses->str);
}

static bool check_new_name(const SgWatchConfig *config, const char *name, GError **error) {
    for (guint i = 0; i < config->sites->len; i++)
        if (g_ascii_strcasecmp(((SgWatchedSite *)config->sites->pdata[i])->name, name) == 0)
            return sg_web_fail_field(error, "site",
                                     "a site or topic of this name is watched already");
    return sg_watch_check_name(name, error) || sg_web_blame_field(error, "site");
}

static bool check_required(const SgWatchConfig *config, const SgWebRequest *request, bool is_topic,
                           GError **error) {
    const char *name = sg_web_request_text(request, "site");
    if (!is_topic)
        return sg_web_watch_will_set(config, name, request, "url") ||
               sg_web_request_require(request, "url", error);
    if (!sg_web_watch_will_set(config, name, request, "query"))
        return sg_web_request_require(request, "query", error);
    return sg_web_watch_will_set(config, name, request, "url") ||
           sg_web_watch_will_set(config, name, request, "engine") ||
           sg_web_watch_will_set(config, name, request, "seeds") ||
           sg_web_fail_field(error, "url", "give a site to start from, or a search engine");
}

/* `addresses` stands for the field `url`. */
static bool add_settings(const SgWebRequest *request, const char *addresses, GArray *settings,
                         GError **error) {
    const char *key;
    json_t *value;
    json_object_foreach(request->fields, key, value) {
        SgWatchSetting setting = {key,
                                  g_str_equal(key, "url") ? addresses : json_string_value(value)};
        if (!sg_web_check_url_patterns(key, setting.value, error))
            return false;
        if (is_editable(key))
            g_array_append_val(settings, setting);
        else if (!g_str_equal(key, "site") && !g_str_equal(key, "new"))
            return sg_fail_usage(error, "the key '%s' cannot be set from a browser", key);
    }
    return true;
}

static bool save(const SgWatchConfig *config, const SgWebRequest *request, bool is_topic,
                 GError **error) {
    const char *name = sg_web_request_text(request, "site");
    const char *typed = sg_web_request_text(request, "url");
    g_autofree char *addresses = addresses_to_save(config, name, typed ? typed : "", error);
    g_autoptr(GArray) settings = g_array_new(FALSE, FALSE, sizeof(SgWatchSetting));
    if (!addresses || !add_settings(request, addresses, settings, error))
        return false;
    /* A site that is put back gets its own patterns back. */
    g_autofree char *patterns = sg_web_own_patterns_path(config, name);
    g_autofree char *file = g_path_get_basename(patterns);
    if (!is_topic && !sg_watch_config_site(config, name) &&
        g_file_test(patterns, G_FILE_TEST_IS_REGULAR) &&
        !g_file_test(patterns, G_FILE_TEST_IS_SYMLINK))
        g_array_append_vals(settings, &(SgWatchSetting){"patterns", file}, 1);
    return (is_topic ? sg_watch_config_set_topic : sg_watch_config_set_site)(
               config->path, name, (SgWatchSetting *)settings->data, settings->len, error) ||
           sg_web_move_error_to_form(error);
}

bool sg_web_save_watched_site(SgWeb *web, const SgWebRequest *request, SgReply *reply,
                              GError **error) {
    const char *name = sg_web_request_require(request, "site", error);
    g_autoptr(SgWatchConfig) config =
        name ? sg_web_watch_config_for(web->root, request, error) : NULL;
    const char *new_kind = sg_web_request_text(request, "new");
    if (!config || (new_kind && !check_new_name(config, name, error)))
        return false;
    bool is_topic =
        new_kind ? g_str_equal(new_kind, "topic") : sg_is_topic(sg_watch_config_site(config, name));
    if (!check_required(config, request, is_topic, error) ||
        !save(config, request, is_topic, error))
        return false;
    /* Adding the first site starts the watcher. If that fails, the user sees the error on pressing
     * Start. */
    if (config->sites->len == 0 && !sg_web_watch_runs_commands(config))
        sg_watch_service_start(web->watch_service, false, NULL);
    return sg_reply_done(reply);
}

bool sg_web_remove_watched_site(SgWeb *web, const SgWebRequest *request, SgReply *reply,
                                GError **error) {
    const char *site = sg_web_request_require(request, "site", error);
    g_autoptr(SgWatchConfig) config =
        site ? sg_web_watch_config_for(web->root, request, error) : NULL;
    return config && sg_watch_config_remove_site(config->path, site, error) && sg_reply_done(reply);
}
