/* What the handlers of requests share, and the handlers that live in files of their own. Any of
 * them may run on several threads at once. */
#pragma once

#include "app/web/jobs.h"
#include "app/web/result_cache.h"
#include "app/web/watch_service.h"

typedef struct {
    char *root; /* The served folder's real path. */
    SgResultCache *cache;
    SgJobs *jobs;
    SgWatchService *watch_service;
} SgWeb;

typedef bool SgHandler(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error);

/* crawls.c. A new crawl takes `url`, perhaps `name` and `log`, and the options that are safe from a
 * browser. The other two take the `store` of an unfinished crawl. */
SgHandler sg_web_crawl, sg_web_resume, sg_web_reset;

/* imports.c. The first takes the `file` to import, and perhaps its `start` page. The second keeps
 * an upload, and replies {"file": NAME}. */
SgHandler sg_web_import, sg_web_upload;

/* Where to put the body of an upload, whose field `name` is the name that the user's file has. */
SgOutput *sg_web_open_upload(const SgWeb *web, const SgWebRequest *request, GError **error);

/* watch_edits.c. Each takes the name of a `site`, which may be a topic's. To save one, give the
 * keys that change, and `new` (site or topic) to add it. */
SgHandler sg_web_get_watched_site, sg_web_save_watched_site, sg_web_remove_watched_site;

/* watch_notifications.c. Of a secret, the first tells only that it is set. The second takes the
 * keys that change. */
SgHandler sg_web_get_notifications, sg_web_save_notifications;

/* watch_patterns.c. The patterns of a `site` or, without one, of all. The second takes their
 * `text`, and replies with their `count` or a `fault` with its line and column. With `save` it also
 * saves them, if they are valid; but if the saved text is no longer the `loaded` one, it is the
 * reply `newer`. */
SgHandler sg_web_get_patterns, sg_web_check_patterns;

typedef enum { SG_GET, SG_POST, SG_POST_FILE } SgMethod;

typedef struct {
    const char *path;
    SgMethod method;
    SgHandler *handle;
} SgRoute;

/* routes.c. NULL if there is none. */
const SgRoute *sg_route_find(const char *path);
