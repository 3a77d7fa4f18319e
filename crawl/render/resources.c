#include "crawl/render/resources.h"

#include "base/strv.h"
#include "crawl/decompress.h"
#include "crawl/render/devtools.h"
#include "crawl/render/request_rules.h"
#include "page/strings.h"
#include "page/url/public_url.h"
#include "page/url/url.h"

enum {
    MOST_REQUESTS_OF_A_PAGE = 2000, /* A development server sends each module by itself. */
    CACHE_BYTES = 128 << 20,
};

typedef struct {
    SgPageLoad *load;
    char *id;
} Waiter;

typedef struct {
    SgResources *resources;
    char *key;
    json_t *request; /* A Network.Request. These two are kept until it has ended. */
    SgScriptRequest script;
    bool is_code;
    bool is_style; /* No page's text or links depend on it. */
    bool is_first_party;
    SgHost *host;
    GArray *waiters; /* NULL once it has ended. */

    char *fulfilment; /* NULL if it has no answer... */
    char *fault;      /* ...for this reason. */
    bool is_refused;
} Resource;

struct SgResources {
    const SgCrawlOptions *options;
    const SgScope *scope;
    SgFetcher *fetcher;
    GHashTable *by_key; /* Owns them. */
    GQueue unsent;
    GQueue cached; /* In the order in which they are to be dropped. */
    size_t cached_bytes;
};

SgPageLoad *sg_page_load_new(const SgResponse *document) {
    SgPageLoad *load = g_rc_box_new0(SgPageLoad);
    load->url = g_strdup(document->url);
    load->is_trusted = document->is_private;
    load->cookies = g_strdupv(document->cookies);
    return load;
}

static void page_load_clear(void *data) {
    SgPageLoad *load = data;
    g_free(load->url);
    g_strfreev(load->cookies);
    g_free(load->failure);
    g_free(load->refusal);
}

void sg_page_load_unref(SgPageLoad *load) {
    g_rc_box_release_full(load, page_load_clear);
}

void sg_page_load_answer(const SgPageLoad *load, const char *id, const char *fulfilment) {
    if (!load->answer)
        return;
    g_autofree char *params =
        g_strconcat("{\"requestId\":\"", id, "\",",
                    fulfilment ? fulfilment + 1 : "\"errorReason\":\"Aborted\"}", NULL);
    load->answer(load->data, fulfilment ? "Fetch.fulfillRequest" : "Fetch.failRequest", params);
}

static void add_headers(json_t *headers, const char *text, const char *left_out) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) lines = g_strsplit(g_strdelimit(valid, "\r", ' '), "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) parts = g_strsplit(*line, ":", 2);
        if (parts[0] && parts[1] && !strpbrk(parts[0], " \t(),/;<=>?@[\\]{}\"") &&
            !sg_list_has_word(left_out, parts[0]))
            json_array_append_new(
                headers, json_pack("{ssss}", "name", parts[0], "value", g_strchug(parts[1])));
    }
}

char *sg_fulfilment_of(const SgResponse *response, const GString *body, const char *added_headers) {
    /* They describe the transfer, or would make the browser send requests or swap processes. */
    static const char left_out[] =
        "Age Alt-Svc Cache-Control Connection Content-Disposition Content-Encoding Content-Length "
        "Content-Security-Policy Content-Security-Policy-Report-Only Cross-Origin-Opener-Policy "
        "Date Expires Link NEL Pragma Refresh Report-To Reporting-Endpoints Speculation-Rules "
        "Strict-Transport-Security Transfer-Encoding Vary WWW-Authenticate";
    json_t *headers = json_array();
    add_headers(headers, response->headers->str, left_out);
    add_headers(headers, added_headers, "");
    g_autofree char *encoded =
        g_base64_encode((const guchar *)(body ? body->str : ""), body ? body->len : 0);
    json_auto_t *params =
        json_pack("{sisssoss}", "responseCode", response->status, "responsePhrase", "-",
                  "responseHeaders", headers, "body", encoded);
    return json_dumps(params, JSON_COMPACT);
}

static void waiter_clear(void *data) {
    Waiter *waiter = data;
    sg_page_load_unref(waiter->load);
    g_free(waiter->id);
}

static void drop_request(Resource *resource) {
    json_decref(g_steal_pointer(&resource->request));
    g_clear_pointer(&resource->script.headers, g_strfreev);
    g_clear_pointer(&resource->script.cookies, g_strfreev);
}

static void resource_free(void *data) {
    Resource *resource = data;
    g_free(resource->key);
    drop_request(resource);
    g_clear_pointer(&resource->waiters, g_array_unref);
    g_free(resource->fulfilment);
    g_free(resource->fault);
    g_free(resource);
}

SgResources *sg_resources_new(const SgCrawlOptions *options, const SgScope *scope,
                              SgFetcher *fetcher) {
    SgResources *resources = g_new(SgResources, 1);
    *resources = (SgResources){
        options, scope, fetcher,
        .by_key = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, resource_free)};
    return resources;
}

void sg_resources_free(SgResources *resources) {
    if (!resources)
        return;
    g_queue_clear(&resources->unsent);
    g_queue_clear(&resources->cached);
    g_hash_table_unref(resources->by_key);
    g_free(resources);
}

static char *describe_fault(const char *url, const char *cause) {
    const char *shown = sg_public_url(url);
    return g_strdup_printf("%.*s: %s", (int)strcspn(shown, "?"), shown, cause);
}

static void keep_first(char **kept, const char *text) {
    *kept = *kept ? *kept : g_strdup(text);
}

static void answer(const Resource *resource, SgPageLoad *load, const char *id) {
    bool is_failure = resource->is_first_party && !resource->is_refused;
    if (resource->fault && !resource->is_style)
        keep_first(is_failure ? &load->failure : &load->refusal, resource->fault);
    sg_page_load_answer(load, id, resource->fulfilment);
}

static size_t size_of(const Resource *resource) {
    return sizeof *resource + strlen(resource->key) +
           (resource->fulfilment ? strlen(resource->fulfilment) : 0);
}

/* Data is dropped before code. */
static void cache(SgResources *resources, Resource *resource) {
    while (resources->cached_bytes > CACHE_BYTES) {
        Resource *dropped = g_queue_pop_head(&resources->cached);
        resources->cached_bytes -= size_of(dropped);
        g_hash_table_remove(resources->by_key, dropped->key);
    }
    (resource->is_code ? g_queue_push_tail : g_queue_push_head)(&resources->cached, resource);
    resources->cached_bytes += size_of(resource);
}

static void on_response(void *data, SgResponse *response) {
    Resource *resource = data;
    sg_response_decompress(response, resource->resources->options->max_body_size);
    if (response->outcome == SG_ANSWERED)
        resource->fulfilment =
            sg_fulfilment_of(response, response->body,
                             resource->is_code ? "Cache-Control: max-age=86400, immutable" : "");
    else
        resource->fault = describe_fault(response->url, response->reason);
    resource->is_refused = response->outcome == SG_BLOCKED || response->outcome == SG_REFUSED;

    g_autoptr(GArray) waiters = g_steal_pointer(&resource->waiters);
    for (unsigned i = 0; i < waiters->len; i++) {
        const Waiter *waiter = &g_array_index(waiters, Waiter, i);
        if (i == 0 && response->cookies && !resource->is_code) {
            g_strfreev(waiter->load->cookies);
            waiter->load->cookies = g_steal_pointer(&response->cookies);
        }
        waiter->load->unanswered--;
        answer(resource, waiter->load, waiter->id);
    }
    drop_request(resource);
    cache(resource->resources, resource);
}

/* Those that the page has chosen. The transport adds its own. */
static char **headers_of(const json_t *request) {
    char **lines = NULL;
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(request, "headers"), name, value) {
        const char *text = json_string_value(value);
        if (text && !strpbrk(text, "\r\n") && g_ascii_strncasecmp(name, "sec-", 4) != 0 &&
            !sg_list_has_word("Accept-Encoding Content-Length Cookie Host User-Agent", name))
            sg_strv_take(&lines, g_strconcat(name, ": ", text, NULL));
    }
    return lines;
}

static bool is_cross_origin(const json_t *request, const SgPageLoad *load) {
    g_autofree char *origin = sg_url_origin(load->url);
    return !sg_url_has_origin(sg_json_string_at(request, "url"), origin);
}

/* The page's jar, and the cookies that its scripts have set. They stay with its origin. */
static char **cookies_of(const json_t *request, const SgPageLoad *load) {
    if (is_cross_origin(request, load))
        return NULL;
    char **lines = g_strdupv(load->cookies);
    g_autofree char *host = sg_url_host(load->url);
    g_auto(GStrv) pairs = g_strsplit(sg_json_string_at(request, "headers.Cookie"), "; ", -1);
    for (char **pair = pairs; *pair; pair++)
        sg_strv_take(&lines, g_strdup_printf("Set-Cookie: %s; domain=%s; path=/", *pair, host));
    return lines;
}

static void send_request(Resource *resource) {
    json_auto_t *request = json_incref(resource->request); /* The answer may come at once. */
    const SgPageLoad *load = g_array_index(resource->waiters, Waiter, 0).load;
    const char *method = sg_json_string_at(request, "method");
    resource->script = (SgScriptRequest){
        .method = method,
        .headers = headers_of(request),
        .cookies = cookies_of(request, load),
        .is_cross_origin = is_cross_origin(request, load),
        .on_response = on_response,
        .data = resource,
    };
    SgFetchRequest fetch = {sg_json_string_at(request, "url"), SG_FOR_SCRIPT, load->is_trusted,
                            .script = &resource->script};
    if (strcmp(method, "POST") == 0)
        fetch.form = sg_json_string_at(request, "postData");
    sg_fetcher_request(resource->resources->fetcher, resource->host, &fetch);
}

void sg_resources_work(SgResources *resources) {
    for (unsigned left = resources->unsent.length; left > 0; left--) {
        Resource *resource = g_queue_pop_head(&resources->unsent);
        if (sg_fetcher_open(resources->fetcher, resource->host))
            send_request(resource);
        else
            g_queue_push_tail(&resources->unsent, resource);
    }
}

/* All that an answer may depend on. Code is the same whatever the cookies are. */
static char *key_of(const SgPageLoad *load, const json_t *request, bool is_code) {
    g_autofree char *origin = sg_url_origin(load->url);
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%s %s\n%s\n%s\n", sg_json_string_at(request, "method"),
                    sg_json_string_at(request, "url"), origin,
                    sg_json_string_at(request, "postData"));
    g_auto(GStrv) lines = is_code ? NULL : cookies_of(request, load);
    g_auto(GStrv) headers = is_code ? NULL : headers_of(request);
    sg_strv_extend(&lines, headers);
    for (char **line = lines; line && *line; line++)
        if (!g_str_has_prefix(*line, "Referer:"))
            g_string_append_printf(key, "%s\n", *line);
    return g_string_free(key, FALSE);
}

static bool is_style(const json_t *paused) {
    return strcmp(sg_json_string_at(paused, "resourceType"), "Stylesheet") == 0;
}

static Resource *add_resource(SgResources *resources, const SgPageLoad *load, const json_t *paused,
                              char *key) {
    json_t *request = json_object_get(paused, "request");
    const char *url = sg_json_string_at(request, "url");
    Resource *resource = g_new(Resource, 1);
    *resource = (Resource){
        resources,
        key,
        json_incref(request),
        .is_code = sg_request_is_for_code(sg_json_string_at(paused, "resourceType")),
        .is_style = is_style(paused),
        .is_first_party = sg_is_first_party(resources->options, resources->scope, url, load->url),
        .waiters = g_array_new(FALSE, FALSE, sizeof(Waiter)),
    };
    g_array_set_clear_func(resource->waiters, waiter_clear);
    resource->host = resource->is_first_party ? sg_fetcher_host(resources->fetcher, url, false)
                                              : sg_fetcher_third_party(resources->fetcher, url);
    resource->host->is_trusted |= load->is_trusted;
    g_hash_table_insert(resources->by_key, key, resource);
    g_queue_push_tail(&resources->unsent, resource);
    return resource;
}

static bool may_leave(const SgResources *resources, SgPageLoad *load, const json_t *paused) {
    g_autoptr(GString) url = g_string_new(NULL);
    if (!sg_url_resolve(url, sg_json_string_at(paused, "request.url"), NULL, NULL))
        return false;
    SgBrowserRequest request = {
        url->str,
        sg_json_string_at(paused, "resourceType"),
        sg_json_string_at(paused, "request.method"),
        sg_json_string_at(paused, "request.postData"),
        .is_prefetch = strstr(sg_json_string_at(paused, "request.headers.Sec-Purpose"), "prefetch"),
        .is_event_stream =
            strcmp(sg_json_string_at(paused, "request.headers.Accept"), "text/event-stream") == 0};
    SgRequestRuling ruling =
        sg_request_ruling(resources->options, resources->scope, &request, load->url);
    const char *cause = sg_request_ruling_text(ruling);
    if (ruling == SG_REQUEST_ALLOWED && ++load->requests > MOST_REQUESTS_OF_A_PAGE)
        cause = "the page has sent more than the limit of 2,000 requests";
    g_autofree char *refusal = cause && !is_style(paused) ? describe_fault(url->str, cause) : NULL;
    keep_first(&load->refusal, refusal);
    return ruling == SG_REQUEST_ALLOWED && !cause;
}

void sg_resources_request(SgResources *resources, SgPageLoad *load, const json_t *paused) {
    const char *id = sg_json_string_at(paused, "requestId");
    if (!may_leave(resources, load, paused)) {
        sg_page_load_answer(load, id, NULL);
        return;
    }
    json_t *request = json_object_get(paused, "request");
    bool is_code = sg_request_is_for_code(sg_json_string_at(paused, "resourceType"));
    g_autofree char *key = key_of(load, request, is_code);
    Resource *resource = g_hash_table_lookup(resources->by_key, key);
    if (!resource)
        resource = add_resource(resources, load, paused, g_steal_pointer(&key));
    if (!resource->waiters) {
        answer(resource, load, id);
        return;
    }
    load->unanswered++;
    g_array_append_vals(resource->waiters, &(Waiter){g_rc_box_acquire(load), g_strdup(id)}, 1);
    sg_resources_work(resources);
}
