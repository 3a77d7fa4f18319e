/* Uploading and importing archives and graph files. */
#include "api/collect/crawling.h"
#include "api/collect/importing.h"
#include "app/web/handlers.h"
#include "app/web/served_folder.h"
#include "base/error.h"
#include "graph/store/writer.h"

#include <string.h>

typedef struct {
    char *file;
    char *start;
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
    return site && sg_store_save(site, path, options.threads, error);
}

static const SgJobKind import_kind = {"import", run_import, free_spec};

/* An unused name like that of `file`, with `extension` or, if that is NULL, with its own. */
static char *name_after(const SgWeb *web, const char *file, const char *extension) {
    g_autofree char *stem = g_path_get_basename(file);
    g_autoptr(GRegex) ending = g_regex_new("(\\.[a-zA-Z0-9]{1,8})?(\\.gz)?$", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(ending, stem, 0, &match);
    g_autofree char *own = g_match_info_fetch(match, 0);
    stem[strlen(stem) - strlen(own)] = '\0';
    /* An upload must not get the name of a file that the program trusts, such as watch.ini. */
    bool is_data = g_regex_match_simple(
        "^\\.(h5|warc|wacz|gexf|graphml|gml|mtx|net|[ct]sv|edges|gz)\\b", own, G_REGEX_CASELESS, 0);
    return sg_web_unused_name(web->root, stem, extension ? extension : is_data ? own : ".upload");
}

bool sg_web_import(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    const char *file = sg_web_request_require(request, "file", error);
    g_autofree char *path = file ? sg_web_path(web->root, file, error) : NULL;
    if (!path)
        return false;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return sg_fail(error, "there is no file %s", file);
    ImportSpec *spec = g_new(ImportSpec, 1);
    *spec = (ImportSpec){g_steal_pointer(&path), g_strdup(sg_web_request_text(request, "start"))};
    g_autofree char *store = name_after(web, file, ".h5");
    return sg_jobs_start(web->jobs, &import_kind, spec, store, false, reply, error);
}

SgOutput *sg_web_open_upload(const SgWeb *web, const SgWebRequest *request, GError **error) {
    const char *preferred = sg_web_request_require(request, "name", error);
    g_autofree char *name = preferred ? name_after(web, preferred, NULL) : NULL;
    g_autofree char *path = name ? sg_web_path(web->root, name, error) : NULL;
    return path ? sg_output_open(path, error) : NULL;
}

bool sg_web_upload(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    (void)web;
    g_autofree char *name = g_path_get_basename(request->upload->path);
    return sg_output_commit(request->upload, error) &&
           sg_reply_json(reply, json_pack("{ss}", "file", name));
}
