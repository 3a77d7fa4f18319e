/* One version of the configuration file, loaded with the text rules of its sites. */
#pragma once

#include "app/monitor/text_rules.h"

/* Threads may share it. */
typedef struct {
    SgWatchConfig *config;
    GPtrArray *rules; /* Of SgTextRules, for each site. */
    char *stamp;      /* What sg_loaded_config_stamp gave before the files were read. */
} SgLoadedConfig;

/* A new cache for sg_loaded_config_read, as dictionaries are slow to load. It must outlive the
 * loaded configurations. */
GHashTable *sg_language_cache_new(void);

SgLoadedConfig *sg_loaded_config_read(const char *path, GHashTable *languages, GError **error);
SgLoadedConfig *sg_loaded_config_ref(SgLoadedConfig *loaded);
void sg_loaded_config_unref(SgLoadedConfig *loaded);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgLoadedConfig, sg_loaded_config_unref)

/* A new text that differs once the configuration or a file of patterns or seeds has changed. */
char *sg_loaded_config_stamp(const SgLoadedConfig *loaded);
