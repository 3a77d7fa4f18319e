/* The plans of a site, which are saved as they change. */
#include "app/web/handlers.h"
#include "app/web/site_files.h"
#include "base/error.h"

bool sg_web_new_plan(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    g_autofree char *store_path = sg_web_store_path(web->root, request, "store", error);
    const char *store = sg_web_request_text(request, "store");
    g_autofree char *folder =
        store_path ? sg_site_file_path(web->root, store, NULL, SG_WEB_PLANS, error) : NULL;
    const char *preferred = folder ? sg_web_request_require(request, "name", error) : NULL;
    if (!preferred)
        return false;
    g_autofree char *name = sg_web_unused_name(folder, preferred, SG_WEB_PLAN_EXTENSION);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *stem = sg_web_stem(name);
    return sg_save_text(path, "", error) && sg_reply_json(reply, json_pack("{ss}", "plan", stem));
}

bool sg_web_get_plan(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    g_autofree char *text = sg_web_plan_text(web->root, request, error);
    return text && sg_reply_json(reply, json_pack("{so}", "text", sg_json_text(text)));
}

static char *checksum_of(const char *text) {
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

bool sg_web_save_plan(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&web->plans_lock);
    g_autofree char *present = sg_web_plan_text(web->root, request, error);
    g_autofree char *path = present ? sg_web_plan_path(web->root, request, error) : NULL;
    if (!path)
        return false;
    g_autofree char *checksum = checksum_of(present);
    if (g_strcmp0(checksum, sg_web_request_text(request, "replaces")) != 0)
        return sg_fail(error, "the plan has been changed elsewhere, perhaps in another tab; reload "
                              "this page to see it");
    const char *text = sg_web_request_text(request, "text");
    return sg_save_text(path, text ? text : "", error) &&
           sg_web_get_plan(web, request, reply, error);
}
