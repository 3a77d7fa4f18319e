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

#include "app/web/client/plan.css.inc"

#include "app/web/client/narrow.css.inc"
};

/* main.js starts the others, so it is last. */
static const unsigned char script[] = {
#include "app/web/client/api.js.inc"
#include "app/web/client/compare.js.inc"
#include "app/web/client/crawl.js.inc"
#include "app/web/client/dialogs.js.inc"
#include "app/web/client/discover.js.inc"
#include "app/web/client/dom.js.inc"
#include "app/web/client/findings.js.inc"
#include "app/web/client/forms.js.inc"
#include "app/web/client/help.js.inc"
#include "app/web/client/home.js.inc"
#include "app/web/client/job.js.inc"
#include "app/web/client/map.js.inc"
#include "app/web/client/overview.js.inc"
#include "app/web/client/page.js.inc"
#include "app/web/client/pages.js.inc"
#include "app/web/client/plan.js.inc"
#include "app/web/client/plan_edits.js.inc"
#include "app/web/client/plan_tree.js.inc"
#include "app/web/client/plans.js.inc"
#include "app/web/client/redirects.js.inc"
#include "app/web/client/search.js.inc"
#include "app/web/client/settings.js.inc"
#include "app/web/client/site.js.inc"
#include "app/web/client/table.js.inc"
#include "app/web/client/trend.js.inc"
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
HANDLER(settle_redirect, sg_result_cache_run(web->cache, &sg_settle_redirect, request, error) &&
                             sg_reply_done(reply))
HANDLER(get_about, sg_reply_json(reply, json_pack("{ss so}", "version", SG_VERSION, "folder",
                                                  sg_json_text(web->root))))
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

/* Those of the served folder, or those that the user has added to a `store`. */
static bool get_files(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    const char *store = sg_web_request_text(request, "store");
    g_autofree char *folder = store ? g_strconcat(store, SG_WEB_SITE_FILES, NULL) : g_strdup("");
    g_autofree char *path = store ? sg_web_path(web->root, folder, error) : NULL;
    if (store && !path)
        return false;
    g_autoptr(SgTable) files = sg_web_list_files(web->root, folder);
    return sg_reply_table(reply, request, files, NULL, error);
}

static bool get_sites(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    g_autoptr(SgTable) sites =
        sg_catalog_table(web->catalog, sg_web_request_text(request, "store"));
    return sg_reply_table(reply, request, sites, NULL, error);
}

static const SgRoute routes[] = {
    {"/", SG_GET, .handle = get_page},
    {"/style.css", SG_GET, .handle = get_style},
    {"/script.js", SG_GET, .handle = get_script},
    {"/api/about", SG_GET, .handle = get_about},
    {"/api/sites", SG_GET, .handle = get_sites},
    {"/api/files", SG_GET, .handle = get_files},
    {"/api/site", SG_GET, .handle = get_result},
    {"/api/jobs", SG_GET, .handle = get_jobs},
    {"/api/log", SG_GET, .handle = get_log},
    {"/api/crawl", SG_POST, .handle = sg_web_crawl},
    {"/api/stop", SG_POST, .handle = stop_job},
    {"/api/resume", SG_POST, .handle = sg_web_resume},
    {"/api/reset", SG_POST, .handle = sg_web_reset},
    {"/api/recover", SG_POST, .handle = sg_web_recover},
    {"/api/crawl-form", SG_GET, .handle = sg_web_get_crawl_form},
    {"/api/crawl-again", SG_POST, .handle = sg_web_crawl_again},
    {"/api/rename", SG_POST, .handle = sg_web_rename},
    {"/api/delete", SG_POST, .handle = sg_web_delete},
    {"/api/data", SG_POST_FILE, sg_web_upload_data, sg_web_open_data},
    {"/api/weight", SG_POST, .handle = sg_web_save_weight},
    {"/api/sections", SG_GET, .handle = sg_web_get_sections},
    {"/api/sections/save", SG_POST, .handle = sg_web_save_sections},
    {"/api/plan", SG_GET, .handle = sg_web_get_plan},
    {"/api/plan/new", SG_POST, .handle = sg_web_new_plan},
    {"/api/plan/save", SG_POST, .handle = sg_web_save_plan},
    {"/api/redirects/settle", SG_POST, .handle = settle_redirect},
    {"/api/upload", SG_POST_FILE, sg_web_upload, sg_web_open_upload},
    {"/api/import", SG_POST, .handle = sg_web_import},
    {"/api/watch", SG_GET, .handle = get_watch},
    {"/api/watch/table", SG_GET, .handle = get_watch_table},
    {"/api/watch/start", SG_POST, .handle = start_watch},
    {"/api/watch/check-now", SG_POST, .handle = check_watched_now},
    {"/api/watch/pause", SG_POST, .handle = pause_watch},
    {"/api/watch/site", SG_GET, .handle = sg_web_get_watched_site},
    {"/api/watch/save-site", SG_POST, .handle = sg_web_save_watched_site},
    {"/api/watch/remove-site", SG_POST, .handle = sg_web_remove_watched_site},
    {"/api/watch/notifications", SG_GET, .handle = sg_web_get_notifications},
    {"/api/watch/save-notifications", SG_POST, .handle = sg_web_save_notifications},
    {"/api/watch/patterns", SG_GET, .handle = sg_web_get_patterns},
    {"/api/watch/check-patterns", SG_POST, .handle = sg_web_check_patterns},
};

const SgRoute *sg_route_find(const char *path) {
    for (size_t i = 0; i < G_N_ELEMENTS(routes); i++)
        if (g_str_equal(routes[i].path, path))
            return &routes[i];
    return NULL;
}
