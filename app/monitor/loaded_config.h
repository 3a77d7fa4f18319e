/* A configuration with the rules of its sites, as it stood on disk at one moment. */
#pragma once

#include "app/monitor/text_rules.h"

/* Threads may share it. */
typedef struct {
    SgWatchConfig *config;
    GPtrArray *rules; /* Of SgTextRules, for each site. */
    char *stamp;      /* What sg_loaded_config_stamp gave before the files were read. */
} SgLoadedConfig;

/* A new cache for sg_loaded_config_read, as dictionaries are slow to load. It must outlast the
 * setups. */
GHashTable *sg_language_cache_new(void);

SgLoadedConfig *sg_loaded_config_read(const char *path, GHashTable *languages, GError **error);
SgLoadedConfig *sg_loaded_config_ref(SgLoadedConfig *loaded);
void sg_loaded_config_unref(SgLoadedConfig *loaded);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgLoadedConfig, sg_loaded_config_unref)

/* A new text that differs once the configuration or a file of patterns has changed. */
char *sg_loaded_config_stamp(const SgLoadedConfig *loaded);
