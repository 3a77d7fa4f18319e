/* Every address that the server answers. */
#include "app/web/handlers.h"
#include "app/web/served_folder.h"
#include "app/web/table_reply.h"

static const unsigned char front_page[] = {
#include "app/web/client/index.html.inc"
};

/* Each overrides those before it. */
static const unsigned char style[] = {
#include "app/web/client/layout.css.inc"

#include "app/web/client/controls.css.inc"

#include "app/web/client/content.css.inc"

#include "app/web/client/narrow.css.inc"
};

/* main.js starts the others, so it is last. */
static const unsigned char script[] = {
#include "app/web/client/api.js.inc"
#include "app/web/client/crawl.js.inc"
#include "app/web/client/dom.js.inc"
#include "app/web/client/findings.js.inc"
#include "app/web/client/forms.js.inc"
#include "app/web/client/home.js.inc"
#include "app/web/client/search.js.inc"
#include "app/web/client/site.js.inc"
#include "app/web/client/table.js.inc"
#include "app/web/client/watch.js.inc"
#include "app/web/client/watch_forms.js.inc"
#include "app/web/client/watch_notifications.js.inc"
#include "app/web/client/watch_patterns.js.inc"
#include "app/web/client/word_diff.js.inc"

#include "app/web/client/main.js.inc"
};

static bool reply_built_in(SgReply *reply, const char *type, const void *bytes, size_t size) {
    reply->type = type;
    reply->body = g_bytes_new_static(bytes, size);
    return true;
}

/* Defines a handler from one expression, which need not use every parameter. */
#define HANDLER(name, expression)                                                                  \
    static bool name(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {    \
        (void)web, (void)request, (void)error;                                                     \
        return (expression);                                                                       \
    }

HANDLER(get_page, reply_built_in(reply, "text/html; charset=utf-8", front_page, sizeof front_page))
HANDLER(get_style, reply_built_in(reply, "text/css; charset=utf-8", style, sizeof style))
HANDLER(get_script, reply_built_in(reply, "text/javascript; charset=utf-8", script, sizeof script))
HANDLER(get_result, sg_result_cache_answer(web->cache, request, reply, error))
HANDLER(get_jobs, sg_reply_json(reply, sg_jobs_describe(web->jobs)))
HANDLER(get_log, sg_jobs_reply_log(web->jobs, request, reply, error))
HANDLER(stop_job, sg_jobs_stop(web->jobs, request, reply, error))
HANDLER(get_watch, sg_watch_service_describe(web->watch_service, reply, error))
HANDLER(get_watch_table, sg_watch_service_reply_table(web->watch_service, request, reply, error))
HANDLER(start_watch,
        sg_watch_service_start(web->watch_service, false, error) && sg_reply_done(reply))
HANDLER(check_watched_now,
        sg_watch_service_start(web->watch_service, true, error) && sg_reply_done(reply))
HANDLER(pause_watch, sg_watch_service_pause(web->watch_service) && sg_reply_done(reply))

static bool get_files(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    g_autoptr(SgTable) files = sg_web_list_files(web->root);
    return sg_reply_table(reply, request, files, NULL, error);
}

static const SgRoute routes[] = {
    {"/", SG_GET, get_page},
    {"/style.css", SG_GET, get_style},
    {"/script.js", SG_GET, get_script},
    {"/api/files", SG_GET, get_files},
    {"/api/site", SG_GET, get_result},
    {"/api/jobs", SG_GET, get_jobs},
    {"/api/log", SG_GET, get_log},
    {"/api/crawl", SG_POST, sg_web_crawl},
    {"/api/stop", SG_POST, stop_job},
    {"/api/resume", SG_POST, sg_web_resume},
    {"/api/reset", SG_POST, sg_web_reset},
    {"/api/upload", SG_POST_FILE, sg_web_upload},
    {"/api/import", SG_POST, sg_web_import},
    {"/api/watch", SG_GET, get_watch},
    {"/api/watch/table", SG_GET, get_watch_table},
    {"/api/watch/start", SG_POST, start_watch},
    {"/api/watch/check-now", SG_POST, check_watched_now},
    {"/api/watch/pause", SG_POST, pause_watch},
    {"/api/watch/site", SG_GET, sg_web_get_watched_site},
    {"/api/watch/save-site", SG_POST, sg_web_save_watched_site},
    {"/api/watch/remove-site", SG_POST, sg_web_remove_watched_site},
    {"/api/watch/notifications", SG_GET, sg_web_get_notifications},
    {"/api/watch/save-notifications", SG_POST, sg_web_save_notifications},
    {"/api/watch/patterns", SG_GET, sg_web_get_patterns},
    {"/api/watch/check-patterns", SG_POST, sg_web_check_patterns},
};

const SgRoute *sg_route_find(const char *path) {
    for (size_t i = 0; i < G_N_ELEMENTS(routes); i++)
        if (g_str_equal(routes[i].path, path))
            return &routes[i];
    return NULL;
}
