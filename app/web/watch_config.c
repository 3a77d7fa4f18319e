#include "app/web/watch_config.h"

#include "api/collect/crawl_options.h"
#include "app/monitor/config_keys.h"
#include "app/web/served_folder.h"
#include "base/error.h"
#include "base/located_error.h"
#include "graph/text_file.h"

#include <string.h>

static const SgOption *find_key(const char *key) {
    const SgOptionGroup *groups[] = {&sg_monitor_keys, &sg_schedule_keys,  &sg_site_keys,
                                     &sg_topic_keys,   &sg_patterns_group, &sg_crawl_group,
                                     &sg_access_group};
    const SgOption *option = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(groups) && !option; i++)
        option = sg_option_find(groups[i], key);
    return option;
}

/* The part of a value that may be taken for a path, or NULL. */
static const char *path_in(const char *key, const char *value) {
    const SgOption *option = find_key(key);
    if (*value == '@' &&
        (sg_option_find(&sg_access_group, key) || sg_option_find(&sg_monitor_keys, key)))
        return value + 1;
    if (g_str_equal(key, "url"))
        return g_regex_match_simple("^https?://(?!.*/\\.\\./)", value, G_REGEX_CASELESS, 0) ? NULL
                                                                                            : value;
    bool may_be_file = g_str_equal(key, "synonyms");
    return may_be_file || (option && sg_option_is_path(option)) ? value : NULL;
}

static bool is_inside(const char *root, const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, root);
    g_autofree char *prefix = g_strconcat(root, "/", NULL);
    if (g_regex_match_simple("^~|(^|/)\\.\\.(/|$)", path, 0, 0) || !g_str_has_prefix(whole, prefix))
        return false;
    g_autofree char *checked = sg_web_path(root, whole + strlen(prefix), NULL);
    return checked;
}

/* Before the values are parsed, which reads some of the files that they name. */
static bool check_paths(const char *root, char **lines, GError **error) {
    g_autoptr(GArray) ini = sg_ini_parse(lines, SG_WEB_WATCH_CONFIG, error);
    for (size_t i = 0; ini && i < ini->len; i++) {
        const SgIniLine *line = sg_ini_at(ini, i);
        g_autofree char *value = line->key ? sg_ini_value(line) : NULL;
        const char *path = value && *value ? path_in(line->key, value) : NULL;
        if (path && !is_inside(root, path))
            return sg_fail(error,
                           SG_WEB_WATCH_CONFIG ":%zu: '%s' must name a plain file or folder within "
                                               "the served folder; or use 'sitegraph watch'",
                           i + 1, line->key);
    }
    return ini;
}

static bool check_state(const char *root, const char *state, GError **error) {
    bool is_safe = is_inside(root, state);
    g_autoptr(GDir) entries = is_safe ? g_dir_open(state, 0, NULL) : NULL;
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(state, entry, NULL);
        is_safe &= !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    }
    return is_safe || sg_fail(error, "%s is or holds a symbolic link; remove that", state);
}

SgWatchConfig *sg_web_watch_config(const char *root, GError **error) {
    g_autofree char *path = sg_web_path(root, SG_WEB_WATCH_CONFIG, error);
    if (!path)
        return NULL;
    g_auto(GStrv) lines =
        g_file_test(path, G_FILE_TEST_EXISTS) ? sg_read_lines(path, error) : g_new0(char *, 1);
    g_autoptr(SgWatchConfig) config =
        lines && check_paths(root, lines, error) ? sg_watch_config_parse(lines, path, error) : NULL;
    return config && check_state(root, config->state, error) ? g_steal_pointer(&config) : NULL;
}

SgWatchConfig *sg_web_watch_config_for(const char *root, const SgWebRequest *request,
                                       GError **error) {
    g_autoptr(SgWatchConfig) config = sg_web_watch_config(root, error);
    const char *site = sg_web_request_text(request, "site");
    if (config && site && !sg_web_request_text(request, "new") &&
        !sg_watch_config_site(config, site)) {
        sg_fail(error, "nothing named '%s' is watched any more", site);
        return NULL;
    }
    return g_steal_pointer(&config);
}

bool sg_web_watch_will_set(const SgWatchConfig *config, const char *site,
                           const SgWebRequest *request, const char *key) {
    g_autofree char *present = sg_watch_config_get(config, site, key);
    return json_object_get(request->fields, key) ? sg_web_request_text(request, key) : present;
}

bool sg_web_move_error_to_form(GError **error) {
    const SgErrorLocation *location = error ? sg_error_location(*error) : NULL;
    if (!location)
        return false;
    g_autoptr(GError) in_file = g_steal_pointer(error);
    return location->key ? sg_web_fail_field(error, location->key, location->cause)
                         : sg_fail(error, "%s", location->cause);
}

char *sg_web_own_patterns_path(const SgWatchConfig *config, const char *site) {
    g_autofree char *name = g_strconcat("patterns-", site, ".txt", NULL);
    return g_canonicalize_filename(name, config->folder);
}

bool sg_web_watch_runs_commands(const SgWatchConfig *config) {
    bool runs = config->notify.command;
    for (guint i = 0; i < config->sites->len; i++) {
        const SgWatchedSite *site = config->sites->pdata[i];
        runs |= site->on_page || site->crawl.rendering.browser;
    }
    return runs;
}
