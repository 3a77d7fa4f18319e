/* Starting, resuming and resetting a crawl. */
#include "api/collect/crawl_options.h"
#include "api/collect/crawling.h"
#include "app/web/crawl_allowlist.h"
#include "app/web/handlers.h"
#include "app/web/served_folder.h"
#include "base/error.h"
#include "crawl/starts.h"

#include "base/strv.h"
#include "crawl/record/journal.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    SgCrawlOptions options;
    json_t *fields;
} CrawlSpec;

static void free_spec(void *data) {
    CrawlSpec *spec = data;
    sg_option_group_clear(&sg_crawl_group, &spec->options);
    g_strfreev(spec->options.sources);
    json_decref(spec->fields);
    g_free(spec);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CrawlSpec, free_spec)

/* Each line of `text` is one use of the option. */
static bool set_option(const char *name, const char *text, SgCrawlOptions *options,
                       GError **error) {
    const SgOption *option = sg_option_find(&sg_crawl_group, name);
    if (!option || !sg_web_allows_option(name))
        return sg_fail_usage(error, "the option '%s' cannot be set from a browser", name);
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line) &&
            !option->type->parse(option, *line, (char *)options + option->offset, error))
            return sg_web_blame_field(error, name);
    return sg_web_check_url_patterns(name, text, error);
}

static CrawlSpec *read_spec(const SgWebRequest *request, GError **error) {
    static const char *const own_fields[] = {"url", "name", "log", NULL};
    g_autoptr(CrawlSpec) spec = g_new0(CrawlSpec, 1);
    sg_option_group_init(&sg_crawl_group, &spec->options);
    spec->fields = json_deep_copy(request->fields);
    const char *typed = sg_web_request_require(request, "url", error);
    char *address = typed ? sg_web_address(typed, error) : NULL;
    if (!address)
        return NULL;
    sg_strv_take(&spec->options.sources, address);
    const char *name;
    json_t *value;
    json_object_foreach(request->fields, name, value) {
        const char *text = sg_web_request_text(request, name);
        if (text && !g_strv_contains(own_fields, name) &&
            !set_option(name, text, &spec->options, error))
            return NULL;
    }
    return g_steal_pointer(&spec);
}

static bool save_fields(const CrawlSpec *spec, const char *path, GError **error) {
    g_autoptr(SgOutput) output = sg_output_open(path, error);
    if (output)
        json_dumpf(spec->fields, output->stream, JSON_INDENT(2));
    return output && sg_output_commit(output, error);
}

/* A crawl reports at intervals, so its last report may lack the last pages. */
static void report_totals(const SgSite *site, const SgCrawlObserver *observer) {
    SgCrawlProgress totals = {.pages = sg_site_page_count(site)};
    for (uint32_t url = 0; url < site->url_count; url++)
        totals.errors += site->urls[url].kind == SG_URL_BROKEN;
    observer->progress(observer->data, &totals);
}

static bool run_crawl(void *data, const char *path, const SgCrawlObserver *observer,
                      GError **error) {
    CrawlSpec *spec = data;
    g_autofree char *fields = g_strconcat(path, SG_WEB_CRAWL_FIELDS, NULL);
    g_autofree char *journal = sg_journal_path(path);
    if (!save_fields(spec, fields, error))
        return false;
    spec->options.now = g_get_real_time() / G_USEC_PER_SEC;
    SgCrawlEnd end = SG_CRAWL_FINISHED;
    g_autoptr(SgSite) site = sg_crawl_or_save_partial(&spec->options, path, observer, &end, error);
    bool is_finished = site && sg_crawl_check_end(site, end, error);
    if (is_finished)
        report_totals(site, observer);
    bool is_saved = is_finished && sg_crawl_save(site, path, spec->options.threads, error);
    if (!g_file_test(journal, G_FILE_TEST_EXISTS))
        unlink(fields);
    return is_saved;
}

static const SgJobKind crawl_kind = {"crawl", run_crawl, free_spec};

/* The path of a store, if none of the files that its crawl writes leads out of the folder. */
static char *path_for_crawl(const SgWeb *web, const char *store, GError **error) {
    if (!g_str_has_suffix(store, ".h5")) {
        sg_fail_usage(error, "%s is not the name of a store", store);
        return NULL;
    }
    static const char *const endings[] = {".partial.h5", ".h5.journal",
                                          (".h5" SG_WEB_CRAWL_FIELDS)};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *name =
            g_strdup_printf("%.*s%s", (int)(strlen(store) - strlen(".h5")), store, endings[i]);
        g_autofree char *path = sg_web_path(web->root, name, error);
        if (!path)
            return NULL;
    }
    return sg_web_path(web->root, store, error);
}

static bool start(SgWeb *web, CrawlSpec *spec, const char *store, SgReply *reply, GError **error) {
    bool keeps_log = sg_web_request_text(&(SgWebRequest){.fields = spec->fields}, "log");
    return sg_jobs_start(web->jobs, &crawl_kind, spec, store, keeps_log, reply, error);
}

/* A crawl never replaces an earlier one. */
static char *name_store(const SgWeb *web, const SgWebRequest *request, const CrawlSpec *spec,
                        GError **error) {
    SgStarts starts;
    char *store = NULL;
    const char *preferred = sg_web_request_text(request, "name");
    if (sg_starts_read(&starts, &spec->options, error))
        store = sg_web_unused_name(web->root, preferred ? preferred : starts.name, ".h5");
    else
        sg_web_blame_field(error, "url");
    sg_starts_clear(&starts);
    return store;
}

bool sg_web_crawl(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    g_autoptr(CrawlSpec) spec = read_spec(request, error);
    g_autofree char *store = spec ? name_store(web, request, spec, error) : NULL;
    g_autofree char *path = store ? path_for_crawl(web, store, error) : NULL;
    return path && start(web, g_steal_pointer(&spec), store, reply, error);
}

bool sg_web_resume(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    const char *store = sg_web_request_require(request, "store", error);
    g_autofree char *path = store ? path_for_crawl(web, store, error) : NULL;
    if (!path)
        return false;
    g_autofree char *fields_path = g_strconcat(path, SG_WEB_CRAWL_FIELDS, NULL);
    json_auto_t *fields = json_load_file(fields_path, 0, NULL);
    if (!json_is_object(fields))
        return sg_fail(error, "this crawl was not started here; repeat its command with --resume");
    CrawlSpec *spec = read_spec(&(SgWebRequest){.fields = fields}, error);
    if (spec)
        spec->options.resume = true;
    return spec && start(web, spec, store, reply, error);
}

bool sg_web_reset(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    const char *store = sg_web_request_require(request, "store", error);
    g_autofree char *path = store ? path_for_crawl(web, store, error) : NULL;
    if (!path || !sg_jobs_forget(web->jobs, store, error))
        return false;
    g_autofree char *journal = sg_journal_path(path);
    g_autofree char *fields = g_strconcat(path, SG_WEB_CRAWL_FIELDS, NULL);
    if (!g_file_test(fields, G_FILE_TEST_EXISTS))
        return sg_fail(error, "no unfinished crawl into %s was started here", store);
    int lock = sg_open_exclusively(journal, false);
    if (lock < 0)
        return sg_fail(error, "another program is crawling into %s; stop it first", store);
    unlink(fields);
    sg_crawl_clean_up(path);
    close(lock);
    return sg_reply_done(reply);
}
