/* What the handlers of requests share, and the handlers that live in files of their own. Any of
 * them may run on several threads at once. */
#pragma once

#include "app/web/catalog.h"
#include "app/web/jobs.h"
#include "app/web/results/result_cache.h"
#include "app/web/watch_service.h"

typedef struct {
    char *root; /* The served folder's real path. */
    SgResultCache *cache;
    SgCatalog *catalog;
    SgJobs *jobs;
    SgWatchService *watch_service;
    GMutex plans_lock;
} SgWeb;

typedef bool SgHandler(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error);

/* Where to put the body of an upload, whose field `name` is the name that the user's file has. */
typedef SgOutput *SgUploadOpener(const SgWeb *web, const SgWebRequest *request, GError **error);

/* crawls.c. A new crawl or discovery takes the fields of crawl_form.h. The next two take the
 * `store` of a finished one, and the last three that of an unfinished one. To recover is to make
 * its partial store; to reset is to discard it, or only to forget that it failed. */
SgHandler sg_web_crawl, sg_web_get_crawl_form, sg_web_crawl_again;
SgHandler sg_web_resume, sg_web_recover, sg_web_reset;

/* imports.c. The first takes the `file` to import, and the second an upload, which is kept only if
 * it can be read. Both take perhaps a `start` page, and reply {"store": NAME}; with `is_ready` if
 * the upload is itself a store. */
SgHandler sg_web_import, sg_web_upload;
SgUploadOpener sg_web_open_upload;

/* An upload into `folder`, under a plain and unused name. */
SgOutput *sg_web_open_in_folder(const char *folder, const SgWebRequest *request, GError **error);

/* file_edits.c. Both take a `file`, and the first its new `name`, and replies {"file": NAME}. */
SgHandler sg_web_rename, sg_web_delete;

/* site_settings.c. Each takes a `store`. Sections are saved from `name-0`, `pattern-0` and so on.
 */
SgHandler sg_web_upload_data, sg_web_save_weight, sg_web_get_sections, sg_web_save_sections;
SgUploadOpener sg_web_open_data;

/* plans.c. The first takes a `store` and a `name`, and the others a `store` and a `plan`. A `text`
 * is saved only if `replaces` is the SHA-256 of the present one. */
SgHandler sg_web_new_plan, sg_web_get_plan, sg_web_save_plan;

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
    SgUploadOpener *open_upload; /* For SG_POST_FILE. */
} SgRoute;

/* routes.c. NULL if there is none. */
const SgRoute *sg_route_find(const char *path);
