#include "app/monitor/loaded_config.h"

#include <sys/stat.h>

GHashTable *sg_language_cache_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify)sg_languages_free);
}

static SgLanguages *languages_for(GHashTable *cache, const char *chosen) {
    const char *key = chosen ? chosen : "";
    if (!g_hash_table_contains(cache, key))
        g_hash_table_insert(cache, g_strdup(key), sg_languages_new(chosen));
    return g_hash_table_lookup(cache, key);
}

static void stamp_file(GString *stamp, const char *path) {
    struct stat file = {0};
    if (path && stat(path, &file) == 0)
        g_string_append_printf(stamp, "%ju %jd %jd.%ld\n", (uintmax_t)file.st_ino,
                               (intmax_t)file.st_size, (intmax_t)file.st_ctim.tv_sec,
                               file.st_ctim.tv_nsec);
}

static char *stamp_named_files(GString *stamp, const SgWatchConfig *config) {
    stamp_file(stamp, config->patterns);
    for (size_t i = 0; i < config->sites->len; i++) {
        const SgWatchedSite *site = config->sites->pdata[i];
        stamp_file(stamp, site->text.patterns);
        stamp_file(stamp, site->seeds);
    }
    return g_strdup(stamp->str);
}

char *sg_loaded_config_stamp(const SgLoadedConfig *loaded) {
    g_autoptr(GString) stamp = g_string_new(NULL);
    stamp_file(stamp, loaded->config->path);
    return stamp_named_files(stamp, loaded->config);
}

SgLoadedConfig *sg_loaded_config_read(const char *path, GHashTable *languages, GError **error) {
    g_autoptr(GString) stamp = g_string_new(NULL);
    stamp_file(stamp, path);
    SgWatchConfig *config = sg_watch_config_read(path, error);
    if (!config)
        return NULL;
    g_autoptr(SgLoadedConfig) loaded = g_atomic_rc_box_new(SgLoadedConfig);
    *loaded =
        (SgLoadedConfig){config, g_ptr_array_new_with_free_func((GDestroyNotify)sg_text_rules_free),
                         stamp_named_files(stamp, config)};
    if (config->missing_secret) {
        g_propagate_error(error, g_steal_pointer(&config->missing_secret));
        return NULL;
    }
    for (size_t i = 0; i < config->sites->len; i++) {
        const SgWatchedSite *site = config->sites->pdata[i];
        SgTextRules *rules =
            sg_text_rules_new(config, site, languages_for(languages, site->text.language), error);
        if (!rules)
            return NULL;
        g_ptr_array_add(loaded->rules, rules);
    }
    return g_steal_pointer(&loaded);
}

SgLoadedConfig *sg_loaded_config_ref(SgLoadedConfig *loaded) {
    return g_atomic_rc_box_acquire(loaded);
}

static void loaded_config_clear(void *data) {
    SgLoadedConfig *loaded = data;
    g_ptr_array_unref(loaded->rules);
    sg_watch_config_free(loaded->config);
    g_free(loaded->stamp);
}

void sg_loaded_config_unref(SgLoadedConfig *loaded) {
    if (loaded)
        g_atomic_rc_box_release_full(loaded, loaded_config_clear);
}
