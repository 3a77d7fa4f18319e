/* Changing the sites of a configuration file. Comments and all other lines stay as they are. The
 * file is replaced atomically, and only by one that reads without an error. */
#pragma once

#include "app/monitor/config.h"

typedef struct {
    const char *key;
    const char *value; /* A line for each time that the key is given. NULL or empty removes it. */
} SgWatchSetting;

/* Sets these keys of a site, or of [monitor] if `name` is NULL, adding its section if there is
 * none, and the file too. Keys can name files and commands, so a caller decides which ones its user
 * may set. */
bool sg_watch_config_set_site(const char *path, const char *name, const SgWatchSetting *settings,
                              size_t count, GError **error);
/* The same, but a new section is a topic's. All of these functions find a topic that exists. */
bool sg_watch_config_set_topic(const char *path, const char *name, const SgWatchSetting *settings,
                               size_t count, GError **error);

/* The site's history is kept, in case it is added again. */
bool sg_watch_config_remove_site(const char *path, const char *name, GError **error);

/* The value of a key as written under [site NAME], or under [monitor] if `name` is NULL: a new text
 * in the form of SgWatchSetting.value, or NULL. */
char *sg_watch_config_get(const SgWatchConfig *config, const char *name, const char *key);
