/* The monitor's configuration in the served folder. It is refused if it names a file outside that
 * folder. */
#pragma once

#include "app/monitor/config.h"

#define SG_WEB_WATCH_CONFIG "watch.ini"

/* Without a file it is one with no sites. */
SgWatchConfig *sg_web_watch_config(const char *root, GError **error);

/* Whether it names a program to run. */
bool sg_web_watch_runs_commands(const SgWatchConfig *config);
