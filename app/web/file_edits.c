/* Renaming and deleting sites, uploads and plans. */
#include "app/web/handlers.h"
#include "app/web/site_files.h"
#include "base/error.h"
#include "crawl/record/journal.h"
#include "search/index/index.h"

#include <errno.h>
#include <unistd.h>

/* A file, and what belongs to it if it is a store. */
static const char *const endings[] = {"", SG_WEB_SITE_FILES, SG_INDEX_SUFFIX};

static size_t ending_count(const char *file) {
    return sg_web_file_kind(file) == SG_WEB_FILE_STORE ? G_N_ELEMENTS(endings) : 1;
}

static bool is_store_idle(SgWeb *web, const char *store, const char *path, GError **error) {
    if (g_str_has_prefix(store, "state/"))
        return sg_fail(error, "this site is being watched; change it on the Watch screen");
    g_autofree char *journal = sg_journal_path(path);
    return sg_jobs_forget(web->jobs, store, error) &&
           (!g_file_test(journal, G_FILE_TEST_EXISTS) ||
            sg_fail(error, "a crawl of this site is unfinished; resume or reset it first"));
}

/* The path of the request's `file`, if the interface may change it. */
static char *changeable_path(SgWeb *web, const SgWebRequest *request, GError **error) {
    const char *file = sg_web_request_require(request, "file", error);
    g_autofree char *path = file ? sg_web_path(web->root, file, error) : NULL;
    if (!path)
        return NULL;
    SgWebFileKind kind = sg_web_file_kind(file);
    if (kind == SG_WEB_FILE_OTHER || kind == SG_WEB_FILE_UNFINISHED ||
        !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        sg_fail(error, "there is no such site, upload or plan; it may be gone already");
        return NULL;
    }
    bool is_idle = kind != SG_WEB_FILE_STORE || is_store_idle(web, file, path, error);
    return is_idle ? g_steal_pointer(&path) : NULL;
}

bool sg_web_delete(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    g_autofree char *path = changeable_path(web, request, error);
    if (!path)
        return false;
    for (size_t i = 0; i < ending_count(sg_web_request_text(request, "file")); i++) {
        g_autofree char *part = g_strconcat(path, endings[i], NULL);
        if (!sg_remove_tree(part, error))
            return false;
    }
    if (sg_web_file_kind(sg_web_request_text(request, "file")) == SG_WEB_FILE_DATA) {
        /* The chosen column may have gone with it. */
        g_autofree char *folder = g_path_get_dirname(path);
        g_autofree char *weight = g_build_filename(folder, "..", SG_WEB_WEIGHT, NULL);
        unlink(weight);
    }
    return sg_reply_done(reply);
}

static bool rename_with_endings(const char *from, const char *to, size_t count, GError **error) {
    for (size_t i = 0; i < count; i++) {
        g_autofree char *old_path = g_strconcat(from, endings[i], NULL);
        g_autofree char *new_path = g_strconcat(to, endings[i], NULL);
        if (rename(old_path, new_path) != 0 && (i == 0 || errno != ENOENT))
            return sg_fail_errno(error, "rename", old_path);
    }
    return true;
}

bool sg_web_rename(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    g_autofree char *path = changeable_path(web, request, error);
    const char *typed = path ? sg_web_request_require(request, "name", error) : NULL;
    if (!typed)
        return false;
    const char *file = sg_web_request_text(request, "file");
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *stem = sg_web_plain_stem(typed);
    g_autofree char *extension = sg_web_extension(file);
    g_autofree char *new_path = g_strconcat(folder, "/", stem, extension, NULL);
    const char *new_file = new_path + strlen(web->root) + 1;
    if (sg_web_file_kind(new_file) != sg_web_file_kind(file))
        return sg_web_fail_field(error, "name", "with that name it would not be listed here");
    if (!g_str_equal(path, new_path) && sg_web_name_is_taken(folder, stem, extension))
        return sg_web_fail_field(error, "name", "that name is already in use");
    return rename_with_endings(path, new_path, ending_count(file), error) &&
           sg_reply_json(reply, json_pack("{ss}", "file", new_file));
}
