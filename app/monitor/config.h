/* Reads the configuration file of a monitor. */
#pragma once

#include "app/monitor/settings.h"

/* An error names the file and the line, and suggests the nearest key for an unknown one. An error
 * in a key or its value has an SgErrorLocation. Files of patterns are not read here. */
SgWatchConfig *sg_watch_config_read(const char *path, GError **error);
/* The same for NULL-terminated lines that are to be saved at `path`. */
SgWatchConfig *sg_watch_config_parse(char **lines, const char *path, GError **error);

void sg_watch_config_free(SgWatchConfig *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgWatchConfig, sg_watch_config_free)

/* Fails unless it can be the name of a site or a topic. */
bool sg_watch_check_name(const char *name, GError **error);

/* The site or topic of that name, or NULL. */
const SgWatchedSite *sg_watch_config_site(const SgWatchConfig *config, const char *name);

/* Turns a path that is relative to the configuration file into a new one that is relative to the
 * working folder. */
char *sg_watch_resolve_path(const SgWatchConfig *config, const char *path);

/* The new path of the site's latest crawl, which may not exist. */
char *sg_watch_store_path(const SgWatchConfig *config, const char *site);

/* When the site is next due after a crawl that began at `last_start` (0 for none), which may be
 * before `now`. INT64_MAX if it has ended or is paused. */
int64_t sg_watch_next_start(const SgWatchedSite *site, int64_t last_start, int64_t now);
