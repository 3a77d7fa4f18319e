/* The monitor's configuration in the served folder. It is refused if it names a file outside that
 * folder. */
#pragma once

#include "app/monitor/config_edit.h"
#include "app/web/request.h"

#define SG_WEB_WATCH_CONFIG "watch.ini"

/* Without a file it is one with no sites. */
SgWatchConfig *sg_web_watch_config(const char *root, GError **error);

/* The same, if it has the request's `site`, or the request names none or a `new` one. */
SgWatchConfig *sg_web_watch_config_for(const char *root, const SgWebRequest *request,
                                       GError **error);

/* Whether the site, or [monitor] if that is NULL, has the key once the request's fields are saved.
 */
bool sg_web_watch_will_set(const SgWatchConfig *config, const char *site,
                           const SgWebRequest *request, const char *key);

/* For a failed edit. A form knows no lines of the file, so an error at a key becomes one at the
 * field of that name. Returns false. */
bool sg_web_move_error_to_form(GError **error);

/* The new path under which a site's own patterns are first saved. */
char *sg_web_own_patterns_path(const SgWatchConfig *config, const char *site);

/* Whether it names a program to run. */
bool sg_web_watch_runs_commands(const SgWatchConfig *config);
