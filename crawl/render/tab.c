#include "crawl/render/tab.h"

#include "crawl/render/request_rules.h"
#include "page/strings.h"
#include "page/url/url.h"

static const char page_script[] = {
#include "crawl/render/page_script.js.inc"
    0};

/* The sandbox forbids forms, dialogs, pop-ups and downloads. The rest spares the browser from
 * asking for what it would be refused. */
static const char page_policy[] =
    "Content-Security-Policy: sandbox allow-scripts allow-same-origin; font-src 'none'; media-src "
    "'none'; frame-src 'none'; object-src 'none'; manifest-src 'none'; worker-src blob:; "
    "connect-src http: https: data: blob:";

/* A new browser may take long on a busy machine, whatever the limit for a page is. */
static const double least_seconds_to_open = 60;

typedef enum {
    OPENING, /* The tab itself is being made. */
    IDLE,
    NAVIGATING, /* The browser has yet to ask for the document. */
    LOADING,    /* Until the document has taken the place of the last. */
    SETTLING,
    DONE,
} Stage;

typedef void Continuation(SgTab *tab, const json_t *answer);

struct SgTab {
    SgDevTools *devtools;
    SgResources *resources;
    const SgCrawlOptions *options;
    char *context;
    char *session;
    Stage stage;
    json_int_t awaited; /* The id of the command that `then` takes the answer to; or 0. */
    Continuation *then;
    int64_t last_progress;
    bool has_document;
    char *origin_with_state; /* The last page has left cookies or databases there; or NULL. */

    /* Of the page. */
    SgPageLoad *load;
    char *document;           /* Its fulfilment. */
    GHashTable *loading_code; /* The ids of the requests for scripts and styles under way. */
    bool has_new_code;        /* Since the page was last asked whether it has settled. */
    SgRendered result;
};

void sg_rendered_clear(SgRendered *rendered) {
    char *texts[] = {rendered->html,    rendered->redirect, rendered->fault,
                     rendered->address, rendered->failure,  rendered->refusal};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    *rendered = (SgRendered){0};
}

static json_int_t tell(const SgTab *tab, const char *method, json_t *params) {
    return sg_devtools_send(tab->devtools, tab->session, method, params);
}

static void ask(SgTab *tab, const char *method, json_t *params, Continuation *then) {
    tab->awaited = tell(tab, method, params);
    tab->then = then;
}

static void finish(SgTab *tab, SgRendered result) {
    sg_rendered_clear(&tab->result);
    tab->result = result;
    tab->stage = DONE;
    tab->awaited = 0;
}

static void fail(SgTab *tab, const char *fault, bool has_crashed) {
    finish(tab, (SgRendered){.fault = g_strdup(fault), .has_crashed = has_crashed});
}

static void on_navigated(SgTab *tab, const json_t *answer) {
    const char *trouble = sg_json_string_at(answer, "result.errorText");
    g_autofree char *fault = g_strconcat("the browser cannot show it: ", trouble, NULL);
    if (*trouble)
        fail(tab, fault, false);
}

static void go_to_page(SgTab *tab, const json_t *answer G_GNUC_UNUSED) {
    ask(tab, "Page.navigate", json_pack("{ss}", "url", tab->load->url), on_navigated);
}

/* Each page gets a first-time visitor. The page's script clears Web Storage. */
static void clear_state(SgTab *tab, const json_t *answer G_GNUC_UNUSED) {
    g_autofree char *origin = g_steal_pointer(&tab->origin_with_state);
    tell(tab, "Network.clearBrowserCookies", NULL);
    ask(tab, "Storage.clearDataForOrigin",
        json_pack("{ssss}", "origin", origin, "storageTypes", "cookies,indexeddb,cache_storage"),
        go_to_page);
}

/* From one route of a document to another, the browser would load nothing. */
static void navigate(SgTab *tab) {
    bool must_leave = tab->origin_with_state || (strchr(tab->load->url, '#') && tab->has_document);
    tab->has_document = true;
    tab->stage = NAVIGATING;
    tab->last_progress = g_get_monotonic_time();
    if (must_leave)
        ask(tab, "Page.navigate", json_pack("{ss}", "url", "about:blank"),
            tab->origin_with_state ? clear_state : go_to_page);
    else
        go_to_page(tab, NULL);
}

static void on_ready(SgTab *tab, const json_t *answer G_GNUC_UNUSED) {
    tab->stage = IDLE;
    if (tab->load)
        navigate(tab);
}

static void on_attached(SgTab *tab, const json_t *answer) {
    tab->session = g_strdup(sg_json_string_at(answer, "result.sessionId"));
    tell(tab, "Inspector.enable", NULL);
    tell(tab, "Page.enable", NULL);
    tell(tab, "Network.enable",
         json_pack("{sisisi}", "maxTotalBufferSize", 1, "maxResourceBufferSize", 1,
                   "maxPostDataSize", 1));
    tell(tab, "Fetch.enable", NULL);
    ask(tab, "Page.addScriptToEvaluateOnNewDocument", json_pack("{ss}", "source", page_script),
        on_ready);
}

static void on_target(SgTab *tab, const json_t *answer) {
    ask(tab, "Target.attachToTarget",
        json_pack("{sssb}", "targetId", sg_json_string_at(answer, "result.targetId"), "flatten",
                  true),
        on_attached);
}

static void on_context(SgTab *tab, const json_t *answer) {
    tab->context = g_strdup(sg_json_string_at(answer, "result.browserContextId"));
    ask(tab, "Target.createTarget",
        json_pack("{ssss}", "url", "about:blank", "browserContextId", tab->context), on_target);
}

SgTab *sg_tab_open(SgDevTools *devtools, SgResources *resources, const SgCrawlOptions *options) {
    SgTab *tab = g_new(SgTab, 1);
    *tab = (SgTab){devtools, resources, options, .last_progress = g_get_monotonic_time(),
                   .loading_code = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    ask(tab, "Target.createBrowserContext", NULL, on_context);
    return tab;
}

static void drop_page(SgTab *tab) {
    if (tab->load)
        tab->load->answer = NULL;
    g_clear_pointer(&tab->load, sg_page_load_unref);
    g_clear_pointer(&tab->document, g_free);
    g_hash_table_remove_all(tab->loading_code);
}

void sg_tab_close(SgTab *tab) {
    if (tab->context)
        sg_devtools_send(tab->devtools, NULL, "Target.disposeBrowserContext",
                         json_pack("{ss}", "browserContextId", tab->context));
    drop_page(tab);
    sg_rendered_clear(&tab->result);
    g_hash_table_unref(tab->loading_code);
    g_free(tab->origin_with_state);
    g_free(tab->context);
    g_free(tab->session);
    g_free(tab);
}

static void answer_request(void *data, const char *method, const char *params) {
    SgTab *tab = data;
    tab->last_progress = g_get_monotonic_time();
    sg_devtools_send_text(tab->devtools, tab->session, method, params);
}

void sg_tab_render(SgTab *tab, const SgResponse *document) {
    tab->load = sg_page_load_new(document);
    tab->load->answer = answer_request;
    tab->load->data = tab;
    /* No script can reach a closed shadow root that the parser has made, but it can be serialised.
     */
    g_autoptr(GString) source = g_string_new_len(document->body->str, (gssize)document->body->len);
    if (strstr(source->str, "shadowrootmode"))
        g_string_replace(source, "<template ", "<template shadowrootserializable ", 0);
    SgResponse shown = *document;
    shown.status = 200;
    tab->document = sg_fulfilment_of(&shown, source, page_policy);
    if (tab->stage == IDLE)
        navigate(tab);
}

static void on_settled(SgTab *tab, const json_t *answer);

/* The page cannot see its own dynamic imports, so it is asked only while none is under way. */
static void settle(SgTab *tab) {
    if (tab->stage != SETTLING || tab->awaited || g_hash_table_size(tab->loading_code) > 0)
        return;
    g_autofree char *call = g_strdup_printf("__sitegraphSettle(%u)", tab->options->max_body_size);
    tab->has_new_code = false;
    ask(tab, "Runtime.evaluate",
        json_pack("{sssbsb}", "expression", call, "awaitPromise", true, "returnByValue", true),
        on_settled);
}

static void on_settled(SgTab *tab, const json_t *answer) {
    const json_t *snapshot = sg_json_at(answer, "result.result.value");
    const char *html = sg_json_string_at(snapshot, "html");
    const char *redirect = sg_json_string_at(snapshot, "redirect");
    if (json_is_true(json_object_get(snapshot, "hasState")) && !tab->origin_with_state)
        tab->origin_with_state = sg_url_origin(tab->load->url);
    if (sg_json_at(answer, "result.exceptionDetails"))
        fail(tab, "its scripts keep it from being read", false);
    else if (*redirect)
        finish(tab, (SgRendered){.redirect = g_strdup(redirect)});
    else if (!json_is_object(snapshot) || tab->has_new_code)
        settle(tab);
    else if (!*html || strlen(html) > tab->options->max_body_size)
        fail(tab, "its scripts make it larger than `max-size` allows", false);
    else
        finish(tab, (SgRendered){g_strdup(html),
                                 .address = g_strdup(sg_json_string_at(snapshot, "address"))});
}

static void on_request(SgTab *tab, const json_t *paused) {
    const char *id = sg_json_string_at(paused, "requestId");
    bool is_document = strcmp(sg_json_string_at(paused, "resourceType"), "Document") == 0;
    if (tab->stage == NAVIGATING && is_document && tab->then == on_navigated) {
        tab->stage = LOADING;
        sg_page_load_answer(tab->load, id, tab->document);
    } else if ((tab->stage == LOADING || tab->stage == SETTLING) && !is_document) {
        sg_resources_request(tab->resources, tab->load, paused);
    } else {
        tell(tab, "Fetch.failRequest",
             json_pack("{ssss}", "requestId", id, "errorReason", "Aborted"));
    }
}

static void on_page_event(SgTab *tab, const char *method, const json_t *params) {
    const char *request = sg_json_string_at(params, "requestId");
    if (strcmp(method, "Network.requestWillBeSent") == 0) {
        /* A worker's script has no loader, and only the worker is told when it has loaded. */
        if (sg_request_is_for_code(sg_json_string_at(params, "type")) &&
            *sg_json_string_at(params, "loaderId"))
            tab->has_new_code |= g_hash_table_add(tab->loading_code, g_strdup(request));
    } else if (sg_list_has_word("Network.loadingFinished Network.loadingFailed", method)) {
        g_hash_table_remove(tab->loading_code, request);
    } else if (strcmp(method, "Page.frameNavigated") == 0 &&
               !sg_json_at(params, "frame.parentId")) {
        g_hash_table_remove_all(tab->loading_code);
        if (g_str_has_prefix(sg_json_string_at(params, "frame.url"), "http"))
            tab->stage = SETTLING;
    }
    settle(tab);
}

void sg_tab_receive(SgTab *tab, const json_t *message) {
    const char *method = sg_json_string_at(message, "method");
    const json_t *params = json_object_get(message, "params");
    if (tab->awaited && json_integer_value(json_object_get(message, "id")) == tab->awaited) {
        tab->awaited = 0;
        if (json_object_get(message, "error"))
            fail(tab, "it crashed the browser's tab", true);
        else
            tab->then(tab, message);
        settle(tab);
    } else if (g_strcmp0(sg_json_string_at(message, "sessionId"), tab->session) != 0) {
        return;
    } else if (strcmp(method, "Fetch.requestPaused") == 0) {
        on_request(tab, params);
    } else if (strcmp(method, "Inspector.targetCrashed") == 0) {
        fail(tab, "it crashed the browser's tab", true);
    } else if (tab->stage == LOADING || tab->stage == SETTLING) {
        on_page_event(tab, method, params);
    }
}

/* The time that our own fetcher takes is not the page's. */
static void check_deadline(SgTab *tab) {
    double limit = MAX(tab->options->timeout, tab->stage == OPENING ? least_seconds_to_open : 0);
    double waited = (double)(g_get_monotonic_time() - tab->last_progress) / G_USEC_PER_SEC;
    if (tab->stage == DONE || tab->load->unanswered > 0 || waited < limit)
        return;
    g_autofree char *fault =
        g_strdup_printf("its scripts did not finish within %g s (`timeout`)", limit);
    fail(tab, fault, false);
}

bool sg_tab_take(SgTab *tab, SgRendered *rendered) {
    if (!tab->load)
        return false;
    check_deadline(tab);
    if (tab->stage != DONE)
        return false;
    *rendered = tab->result;
    rendered->failure = g_steal_pointer(&tab->load->failure);
    rendered->refusal = g_steal_pointer(&tab->load->refusal);
    tab->result = (SgRendered){0};
    tab->stage = IDLE;
    drop_page(tab);
    return true;
}
