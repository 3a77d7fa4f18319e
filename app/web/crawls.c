/* Starting, repeating, resuming and resetting a crawl or a discovery. */
#include "api/collect/crawling.h"
#include "app/web/crawl_form.h"
#include "app/web/handlers.h"
#include "app/web/site_files.h"
#include "base/error.h"
#include "crawl/record/journal.h"
#include "crawl/starts.h"
#include "graph/store/reader.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    SgCrawlForm *form;
    const char *root;
    char *earlier_store; /* The crawl that this one repeats, or NULL. */
} CrawlSpec;

static void free_spec(void *data) {
    CrawlSpec *spec = data;
    sg_crawl_form_free(spec->form);
    g_free(spec->earlier_store);
    g_free(spec);
}

static bool save_fields(const json_t *fields, const char *path, GError **error) {
    g_autoptr(SgOutput) output = sg_output_open(path, error);
    if (output)
        json_dumpf(fields, output->stream, JSON_INDENT(2));
    return output && sg_output_commit(output, error);
}

/* A crawl reports at intervals, so its last report may lack the last pages. */
static void report_totals(const SgSite *site, const SgCrawlObserver *observer) {
    SgCrawlProgress totals = {.pages = site->graph->node_count};
    for (uint32_t url = 0; url < site->url_count; url++)
        totals.errors += site->urls[url].kind == SG_URL_BROKEN;
    observer->progress(observer->data, &totals);
}

/* The store does not keep all of the form, such as the rate. */
static bool save_site_files(const CrawlSpec *spec, const char *path, GError **error) {
    const char *store = path + strlen(spec->root) + 1;
    g_autofree char *form = sg_site_file_path(spec->root, store, NULL, SG_WEB_CRAWL_FORM, error);
    return form && save_fields(spec->form->fields, form, error) &&
           (!spec->earlier_store ||
            sg_site_files_copy(spec->root, spec->earlier_store, store, error));
}

static bool run_crawl(void *data, const char *path, const SgCrawlObserver *observer,
                      GError **error) {
    const CrawlSpec *spec = data;
    SgCrawlOptions *options = &spec->form->options;
    g_autofree char *fields = g_strconcat(path, SG_WEB_CRAWL_FIELDS, NULL);
    g_autofree char *journal = sg_journal_path(path);
    if (!save_fields(spec->form->fields, fields, error))
        return false;
    options->now = g_get_real_time() / G_USEC_PER_SEC;
    SgCrawlEnd end = SG_CRAWL_FINISHED;
    g_autoptr(SgSite) site = sg_crawl_or_save_partial(options, path, observer, &end, error);
    bool is_finished = site && sg_crawl_check_end(site, end, error);
    if (is_finished)
        report_totals(site, observer);
    bool is_saved = is_finished && sg_crawl_save(site, path, options->threads, error) &&
                    save_site_files(spec, path, error);
    if (!g_file_test(journal, G_FILE_TEST_EXISTS))
        unlink(fields);
    return is_saved;
}

static const SgJobKind crawl_kind = {"crawl", run_crawl, free_spec};
/* Makes the partial store from the journal, which is all that a killed server leaves. */
static const SgJobKind recovery_kind = {"recovery", run_crawl, free_spec};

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

/* Takes ownership of the form. */
static bool start(SgWeb *web, const SgJobKind *kind, SgCrawlForm *form, const char *store,
                  const char *earlier_store, SgReply *reply, GError **error) {
    CrawlSpec *spec = g_new(CrawlSpec, 1);
    *spec = (CrawlSpec){form, web->root, g_strdup(earlier_store)};
    bool keeps_log = sg_web_request_text(&(SgWebRequest){.fields = form->fields}, "log");
    return sg_jobs_start(web->jobs, kind, spec, store, keeps_log, reply, error);
}

/* A crawl never replaces an earlier one. */
static char *name_store(const SgWeb *web, const SgCrawlForm *form, GError **error) {
    const char *preferred = sg_web_request_text(&(SgWebRequest){.fields = form->fields}, "name");
    if (!preferred && form->options.discovery.is_on)
        preferred = form->options.focus.query;
    SgStarts starts;
    char *store = NULL;
    if (sg_starts_read(&starts, &form->options, error))
        store = sg_web_unused_name(web->root, preferred ? preferred : starts.name, ".h5");
    else
        sg_web_blame_field(error, "url");
    sg_starts_clear(&starts);
    return store;
}

static bool start_new(SgWeb *web, json_t *fields, const char *earlier_store, SgReply *reply,
                      GError **error) {
    g_autoptr(SgCrawlForm) form = sg_crawl_form_read(fields, error);
    g_autofree char *store = form ? name_store(web, form, error) : NULL;
    g_autofree char *path = store ? path_for_crawl(web, store, error) : NULL;
    return path &&
           start(web, &crawl_kind, g_steal_pointer(&form), store, earlier_store, reply, error);
}

bool sg_web_crawl(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    return start_new(web, request->fields, NULL, reply, error);
}

/* The form that was sent or, for a crawl from the command line, one with its settings. */
static json_t *fields_of_crawl(const SgWeb *web, const SgWebRequest *request, GError **error) {
    g_autofree char *path = sg_web_store_path(web->root, request, "store", error);
    const char *store = sg_web_request_text(request, "store");
    g_autofree char *form =
        path ? sg_site_file_path(web->root, store, NULL, SG_WEB_CRAWL_FORM, error) : NULL;
    if (!form)
        return NULL;
    json_auto_t *fields = json_load_file(form, 0, NULL);
    if (json_is_object(fields))
        return json_incref(fields);
    g_autoptr(SgSite) site = sg_store_open(path, 1, error);
    return site ? sg_crawl_form_fields(&site->info, error) : NULL;
}

bool sg_web_get_crawl_form(SgWeb *web, const SgWebRequest *request, SgReply *reply,
                           GError **error) {
    json_t *fields = fields_of_crawl(web, request, error);
    return fields && sg_reply_json(reply, fields);
}

/* "shop" for shop-2.h5 if there is a shop.h5, so that the next crawl is shop-3. */
static char *series_name(const SgWeb *web, const char *store) {
    g_autofree char *stem = sg_web_stem(store);
    g_autoptr(GRegex) number = g_regex_new("-\\d{1,3}$", 0, 0, NULL);
    g_autofree char *first = g_regex_replace_literal(number, stem, -1, 0, "", 0, NULL);
    return g_strdup(sg_web_name_is_taken(web->root, first, ".h5") ? first : stem);
}

bool sg_web_crawl_again(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    json_auto_t *fields = fields_of_crawl(web, request, error);
    if (!fields)
        return false;
    const char *store = sg_web_request_text(request, "store");
    g_autofree char *name = series_name(web, store);
    json_object_set_new(fields, "name", sg_json_text(name));
    return start_new(web, fields, store, reply, error);
}

static bool resume(SgWeb *web, const SgJobKind *kind, const SgWebRequest *request, SgReply *reply,
                   GError **error) {
    const char *store = sg_web_request_require(request, "store", error);
    g_autofree char *path = store ? path_for_crawl(web, store, error) : NULL;
    if (!path)
        return false;
    g_autofree char *fields_path = g_strconcat(path, SG_WEB_CRAWL_FIELDS, NULL);
    json_auto_t *fields = json_load_file(fields_path, 0, NULL);
    if (!json_is_object(fields))
        return sg_fail(error, "this crawl was not started here, so it cannot be resumed here");
    SgCrawlForm *form = sg_crawl_form_read(fields, error);
    if (!form)
        return false;
    form->options.resume = true;
    form->options.replay_only = kind == &recovery_kind;
    return start(web, kind, form, store, NULL, reply, error);
}

bool sg_web_resume(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    return resume(web, &crawl_kind, request, reply, error);
}

bool sg_web_recover(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    return resume(web, &recovery_kind, request, reply, error);
}

bool sg_web_reset(SgWeb *web, const SgWebRequest *request, SgReply *reply, GError **error) {
    const char *store = sg_web_request_require(request, "store", error);
    g_autofree char *path = store ? path_for_crawl(web, store, error) : NULL;
    if (!path || !sg_jobs_forget(web->jobs, store, error))
        return false;
    g_autofree char *journal = sg_journal_path(path);
    g_autofree char *fields = g_strconcat(path, SG_WEB_CRAWL_FIELDS, NULL);
    if (!g_file_test(fields, G_FILE_TEST_EXISTS))
        return sg_reply_done(reply);
    int lock = sg_open_exclusively(journal, false);
    if (lock < 0)
        return sg_fail(error, "another program is crawling this site; stop it first");
    unlink(fields);
    sg_crawl_clean_up(path);
    close(lock);
    return sg_reply_done(reply);
}
