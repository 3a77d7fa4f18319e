/* Uploading and importing archives and graph files. */
#include "api/collect/crawling.h"
#include "api/collect/importing.h"
#include "app/web/handlers.h"
#include "app/web/served_folder.h"
#include "base/error.h"
#include "graph/store/reader.h"
#include "graph/store/writer.h"

#include <unistd.h>

typedef struct {
    char *file;
    char *start;
    bool is_upload; /* It is deleted if it cannot be imported. */
} ImportSpec;

static void free_spec(void *data) {
    ImportSpec *spec = data;
    g_free(spec->file);
    g_free(spec->start);
    g_free(spec);
}

static void on_notice(void *data, const char *message) {
    const SgCrawlObserver *observer = data;
    observer->notice(observer->data, message);
}

static void on_progress(void *data, const char *file, uint32_t pages) {
    (void)file;
    const SgCrawlObserver *observer = data;
    observer->progress(observer->data, &(SgCrawlProgress){.pages = pages});
}

static bool run_import(void *data, const char *path, const SgCrawlObserver *observer,
                       GError **error) {
    const ImportSpec *spec = data;
    SgImportOptions options = {.start = spec->start,
                               .now = g_get_real_time() / G_USEC_PER_SEC,
                               .notice = on_notice,
                               .progress = on_progress,
                               .data = (void *)observer};
    g_autoptr(SgSite) site = sg_import(&options, (char *[]){spec->file, NULL}, path, error);
    if (site)
        on_progress(options.data, NULL, sg_site_page_count(site));
    bool is_saved = site && sg_store_save(site, path, options.threads, error);
    if (!is_saved && spec->is_upload)
        unlink(spec->file);
    return is_saved;
}

static const SgJobKind import_kind = {"import", run_import, free_spec};

static bool start_import(SgWeb *web, const SgWebRequest *request, const char *path, bool is_upload,
                         SgReply *reply, GError **error) {
    ImportSpec *spec = g_new(ImportSpec, 1);
    *spec =
        (ImportSpec){g_strdup(path), g_strdup(sg_web_request_text(request, "start")), is_upload};
    g_autofree char *stem = sg_web_stem(path);
    g_autofree char *store = sg_web_unused_name(web->root, stem, ".h5");
    return sg_jobs_start(web->jobs, &import_kind, spec, store, false, reply, error);
}

bool sg_web_import(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    const char *file = sg_web_request_require(request, "file", error);
    g_autofree char *path = file ? sg_web_path(web->root, file, error) : NULL;
    if (path && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return sg_fail(error, "there is no file %s", file);
    return path && start_import(web, request, path, false, reply, error);
}

SgOutput *sg_web_open_in_folder(const char *folder, const SgWebRequest *request, GError **error) {
    const char *preferred = sg_web_request_require(request, "name", error);
    if (!preferred)
        return NULL;
    g_autofree char *stem = sg_web_stem(preferred);
    g_autofree char *extension = sg_web_extension(preferred);
    g_autofree char *name = sg_web_unused_name(folder, stem, extension);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return sg_output_open(path, error);
}

static bool is_store(const SgWebRequest *request) {
    const char *name = sg_web_request_text(request, "name");
    return name && g_str_has_suffix(name, ".h5");
}

/* Only a store goes to the top of the folder, where a file such as watch.ini would be trusted. */
SgOutput *sg_web_open_upload(const SgWeb *web, const SgWebRequest *request, GError **error) {
    g_autofree char *folder =
        is_store(request) ? g_strdup(web->root) : sg_web_path(web->root, SG_WEB_UPLOADS, error);
    return folder ? sg_web_open_in_folder(folder, request, error) : NULL;
}

static bool accept_store(const char *path, SgReply *reply, GError **error) {
    g_autoptr(SgSite) site = sg_store_open(path, 1, error);
    g_autofree char *store = g_path_get_basename(path);
    return site && sg_reply_json(reply, json_pack("{ss sb}", "store", store, "is_ready", true));
}

bool sg_web_upload(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    const char *path = request->upload->path;
    if (!sg_output_commit(request->upload, error))
        return false;
    bool is_accepted = is_store(request) ? accept_store(path, reply, error)
                                         : start_import(web, request, path, true, reply, error);
    if (!is_accepted)
        unlink(path);
    return is_accepted;
}
