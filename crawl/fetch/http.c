#include "crawl/fetch/http.h"

#include "base/error.h"
#include "crawl/decompress.h"
#include "crawl/fetch/address.h"
#include "crawl/fetch/transfer.h"
#include "page/url/url.h"

#include <netdb.h>

enum { RECEIVE_BUFFER_SIZE = 96 << 10, SHORTEST_TELLING_SECRET = 6 };

/* What requests carry. Each has its own cookies, which would otherwise cross schemes and ports. */
typedef struct {
    CURLSH *share;
    bool shares_cookies;
    struct curl_slist *headers;
} Identity;

struct SgHttp {
    const SgCrawlOptions *options;
    CURLM *multi;
    GHashTable *transfers;
    struct curl_slist *resolve;
    char *home_origin;
    SgGuard *guard;
    Identity at_home;
    Identity elsewhere;
    GPtrArray *secret_values;
};

static Identity new_identity(bool shares_cookies) {
    Identity identity = {curl_share_init(), shares_cookies, NULL};
    if (shares_cookies)
        curl_share_setopt(identity.share, CURLSHOPT_SHARE, CURL_LOCK_DATA_COOKIE);
    curl_share_setopt(identity.share, CURLSHOPT_SHARE, CURL_LOCK_DATA_SSL_SESSION);
    return identity;
}

static void add_header(Identity *identity, const char *line) {
    identity->headers = curl_slist_append(identity->headers, line);
}

/* Unless there is a header of the same name. */
static void offer_header(SgTransfer *transfer, const char *line) {
    for (const struct curl_slist *given = transfer->headers; given; given = given->next)
        if (g_ascii_strncasecmp(given->data, line, strcspn(line, ":") + 1) == 0)
            return;
    transfer->headers = curl_slist_append(transfer->headers, line);
}

static void note_secret(SgHttp *http, const char *value) {
    value += strspn(value, ": \t");
    if (strlen(value) >= SHORTEST_TELLING_SECRET)
        g_ptr_array_add(http->secret_values, g_strdup(value));
}

static bool add_secret_header(SgHttp *http, const char *line, GError **error) {
    size_t name = strcspn(line, ": \t");
    if (name == 0 || line[name] != ':' || strpbrk(line, "\r\n"))
        return sg_fail_usage(error,
                             "a header or token must be one line, a header as 'Name: value'");
    add_header(&http->at_home, line);
    note_secret(http,
                g_ascii_strncasecmp(line, "Authorization:", name + 1) == 0 && strchr(line, ' ')
                    ? strrchr(line, ' ')
                    : line + name);
    return true;
}

static bool add_authorization(SgHttp *http, const char *scheme, const char *credentials,
                              GError **error) {
    g_autofree char *line = g_strdup_printf("Authorization: %s %s", scheme, credentials);
    return add_secret_header(http, line, error);
}

static bool load_cookies(SgHttp *http, char **lines, GError **error) {
    CURL *easy = curl_easy_init();
    curl_easy_setopt(easy, CURLOPT_SHARE, http->at_home.share);
    for (; *lines; lines++)
        curl_easy_setopt(easy, CURLOPT_COOKIELIST, *lines);
    struct curl_slist *cookies = NULL;
    curl_easy_getinfo(easy, CURLINFO_COOKIELIST, &cookies);
    bool any = cookies != NULL;
    for (const struct curl_slist *cookie = cookies; cookie; cookie = cookie->next)
        note_secret(http, strrchr(cookie->data, '\t'));
    curl_slist_free_all(cookies);
    curl_easy_cleanup(easy);
    return any || sg_fail(error, "the cookie file holds no cookie; save it in the Netscape "
                                 "(cookies.txt) format, with tabs between the fields");
}

static bool load_secrets(SgHttp *http, const SgSecrets *secrets, GError **error) {
    for (char **header = secrets->headers; header && *header; header++)
        if (!add_secret_header(http, *header, error))
            return false;
    for (char **token = http->options->url_rules.secrets; token && *token; token++)
        note_secret(http, *token);
    if (secrets->user) {
        const char *password = strchr(secrets->user, ':');
        if (!password)
            return sg_fail_usage(error, "`user` takes NAME:PASSWORD");
        note_secret(http, password);
        g_autofree char *encoded = g_base64_encode((guchar *)secrets->user, strlen(secrets->user));
        if (!add_authorization(http, "Basic", encoded, error))
            return false;
    }
    if (secrets->bearer && !add_authorization(http, "Bearer", secrets->bearer, error))
        return false;
    return !secrets->cookies || load_cookies(http, secrets->cookies, error);
}

SgHttp *sg_http_new(const SgCrawlOptions *options, const SgSecrets *secrets, const char *home,
                    GError **error) {
    curl_global_init(CURL_GLOBAL_DEFAULT);
    SgHttp *http = g_new(SgHttp, 1);
    *http = (SgHttp){
        .options = options,
        .multi = curl_multi_init(),
        .transfers = g_hash_table_new(NULL, NULL),
        .home_origin = home ? sg_url_origin(home) : NULL,
        .guard = sg_guard_new(options),
        .at_home = new_identity(secrets->cookies || options->discovery.is_on),
        .elsewhere = new_identity(options->discovery.is_on),
        .secret_values = g_ptr_array_new_with_free_func(g_free),
    };
    /* By default the cache shrinks with the number of transfers, and closes good connections. */
    curl_multi_setopt(http->multi, CURLMOPT_MAXCONNECTS, 2L * options->concurrency);
    for (char **entry = options->resolve; entry && *entry; entry++)
        http->resolve = curl_slist_append(http->resolve, *entry);
    if (!load_secrets(http, secrets, error)) {
        sg_http_free(http);
        return NULL;
    }
    return http;
}

static void drop_transfer(SgHttp *http, SgTransfer *transfer) {
    curl_multi_remove_handle(http->multi, transfer->easy);
    g_hash_table_remove(http->transfers, transfer);
    sg_transfer_free(transfer);
}

void sg_http_free(SgHttp *http) {
    if (!http)
        return;
    g_autoptr(GList) transfers = g_hash_table_get_keys(http->transfers);
    for (GList *transfer = transfers; transfer; transfer = transfer->next)
        drop_transfer(http, transfer->data);
    g_hash_table_unref(http->transfers);
    curl_multi_cleanup(http->multi);
    Identity identities[] = {http->at_home, http->elsewhere};
    for (size_t i = 0; i < G_N_ELEMENTS(identities); i++) {
        curl_share_cleanup(identities[i].share);
        curl_slist_free_all(identities[i].headers);
    }
    curl_slist_free_all(http->resolve);
    g_ptr_array_unref(http->secret_values);
    g_free(http->home_origin);
    sg_guard_free(http->guard);
    g_free(http);
    curl_global_cleanup();
}

SgGuard *sg_http_guard(SgHttp *http) {
    return http->guard;
}

static bool admits(SgTransfer *transfer, const char *address) {
    transfer->refusal =
        sg_address_is_public(address) ? NULL
        : *address                    ? "it leads from a public site to a private address"
                   : "its name does not resolve here, so behind the proxy it might be private";
    return !transfer->refusal;
}

static curl_socket_t open_public_socket(void *data, curlsocktype purpose,
                                        struct curl_sockaddr *to) {
    (void)purpose;
    SgTransfer *transfer = data;
    char address[NI_MAXHOST] = "";
    getnameinfo(&to->addr, to->addrlen, address, sizeof address, NULL, 0, NI_NUMERICHOST);
    return admits(transfer, transfer->site_address ? transfer->site_address : address)
               ? socket(to->family, to->socktype | SOCK_CLOEXEC, to->protocol)
               : CURL_SOCKET_BAD;
}

/* A connection that another request has left open needs no new socket. */
// NOLINTNEXTLINE(readability-non-const-parameter): libcurl sets the signature.
static int check_connection(void *data, char *address, char *own_address, int port, int own_port) {
    (void)own_address, (void)port, (void)own_port;
    SgTransfer *transfer = data;
    return admits(transfer, transfer->site_address ? transfer->site_address : address)
               ? CURL_PREREQFUNC_OK
               : CURL_PREREQFUNC_ABORT;
}

/* A tunnel is opened to the address that was checked. Plain http has no tunnel: there the address
 * holds wherever libcurl resolves the name, and not the proxy. */
static void pin_address(const SgHttp *http, SgTransfer *transfer) {
    const char *url = transfer->response->url;
    const char *address = transfer->site_address;
    SgUrlParts parts = sg_url_split(url);
    bool is_ipv6 = strchr(address, ':');
    g_autofree char *route =
        g_strdup_printf("%.*s:%u:%s%s%s", (int)(parts.port - parts.host), parts.host,
                        sg_url_port(url), is_ipv6 ? "[" : "", address, is_ipv6 ? "]" : "");
    bool is_tunnel = g_str_has_prefix(url, "https:");
    g_autofree char *entry = g_strconcat(route, is_tunnel ? ":" : "", NULL);
    for (const struct curl_slist *given = http->resolve; given && !is_tunnel; given = given->next)
        transfer->route = curl_slist_append(transfer->route, given->data);
    transfer->route = curl_slist_append(transfer->route, entry);
    if (is_tunnel)
        curl_easy_setopt(transfer->easy, CURLOPT_CONNECT_TO, transfer->route);
    else if (*parts.host != '[')
        curl_easy_setopt(transfer->easy, CURLOPT_RESOLVE, transfer->route);
}

static void set_guard(SgHttp *http, SgTransfer *transfer, bool is_trusted) {
    const char *url = transfer->response->url;
    if (sg_guard_is_proxied(http->guard, url))
        transfer->site_address = sg_guard_look_up(http->guard, url);
    if (!sg_guard_applies(http->guard, url, is_trusted))
        return;
    if (transfer->site_address && admits(transfer, transfer->site_address))
        pin_address(http, transfer);
    curl_easy_setopt(transfer->easy, CURLOPT_OPENSOCKETFUNCTION, open_public_socket);
    curl_easy_setopt(transfer->easy, CURLOPT_OPENSOCKETDATA, transfer);
    curl_easy_setopt(transfer->easy, CURLOPT_PREREQFUNCTION, check_connection);
    curl_easy_setopt(transfer->easy, CURLOPT_PREREQDATA, transfer);
}

static void set_route(const SgHttp *http, SgTransfer *transfer) {
    const SgCrawlOptions *options = http->options;
    CURL *easy = transfer->easy;
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_RESOLVE, http->resolve);
    if (options->proxy) {
        curl_easy_setopt(easy, CURLOPT_PROXY, options->proxy);
        curl_easy_setopt(easy, CURLOPT_NOPROXY, "");
    } else if (sg_url_is_loopback(transfer->response->url)) {
        curl_easy_setopt(easy, CURLOPT_PROXY, ""); /* Not the environment's. */
    }
    if (options->ca_file)
        curl_easy_setopt(easy, CURLOPT_CAINFO, options->ca_file);
}

/* A fresh handle for each request: a reused one would take credentials along to the next origin. */
void sg_http_start(SgHttp *http, const SgTransferRequest *request) {
    const char *url = request->url;
    const SgCrawlOptions *options = http->options;
    bool at_home =
        http->home_origin && !request->is_cross_origin && sg_url_has_origin(url, http->home_origin);
    const Identity *identity = at_home ? &http->at_home : &http->elsewhere;
    SgTransfer *transfer = sg_transfer_new(url, request->want, request->limit);
    transfer->owner = request->owner;
    transfer->files = request->files;
    for (const struct curl_slist *line = identity->headers; line; line = line->next)
        transfer->headers = curl_slist_append(transfer->headers, line->data);
    for (char **line = request->headers; line && *line; line++)
        offer_header(transfer, *line);
    offer_header(transfer, "Accept: text/html,application/xhtml+xml,*/*;q=0.8");
    offer_header(transfer, "Accept-Encoding: " SG_ACCEPT_ENCODING);
    transfer->secret_values = http->secret_values;
    set_route(http, transfer);
    set_guard(http, transfer, request->is_trusted);

    CURL *easy = transfer->easy;
    if (options->url_rules.secrets && request->is_internal && !request->is_cross_origin) {
        g_autoptr(GString) address = g_string_new(url);
        sg_unmask_secrets(address, options->url_rules.secrets);
        curl_easy_setopt(easy, CURLOPT_URL, address->str);
    }
    if (request->form)
        curl_easy_setopt(easy, CURLOPT_COPYPOSTFIELDS, request->form);
    curl_easy_setopt(easy, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(easy, CURLOPT_SHARE, identity->share);
    curl_easy_setopt(easy, CURLOPT_COOKIEFILE, ""); /* Turns cookies on. */
    for (char **line = request->cookies; !identity->shares_cookies && line && *line; line++)
        curl_easy_setopt(easy, CURLOPT_COOKIELIST, *line);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->headers);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, sg_crawl_user_agent(options));
    curl_easy_setopt(easy, CURLOPT_TIMEOUT_MS, (long)MAX(options->timeout * 1000, 1));
    curl_easy_setopt(easy, CURLOPT_HTTP_CONTENT_DECODING, 0L);
    curl_easy_setopt(easy, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    curl_easy_setopt(easy, CURLOPT_PATH_AS_IS, 1L);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_BUFFERSIZE, (long)RECEIVE_BUFFER_SIZE);
    /* Wait to see if the first connection speaks HTTP/2, and so can carry all the rest. */
    curl_easy_setopt(easy, CURLOPT_PIPEWAIT, (long)g_str_has_prefix(url, "https:"));
    g_hash_table_add(http->transfers, transfer);
    curl_multi_add_handle(http->multi, easy);
}

void sg_http_work(SgHttp *http, int64_t microseconds) {
    int running;
    if (microseconds > 0)
        curl_multi_poll(http->multi, NULL, 0, (int)((microseconds + 999) / 1000), NULL);
    curl_multi_perform(http->multi, &running);
}

bool sg_http_take(SgHttp *http, SgTransferResult *result) {
    int left;
    const CURLMsg *message = curl_multi_info_read(http->multi, &left);
    if (!message)
        return false;
    char *private_data = NULL;
    char *address = NULL;
    curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &private_data);
    curl_easy_getinfo(message->easy_handle, CURLINFO_PRIMARY_IP, &address);
    SgTransfer *transfer = (SgTransfer *)private_data;
    const char *site_address = transfer->site_address ? transfer->site_address : address;
    if (site_address && *site_address) {
        transfer->response->is_private = !sg_address_is_public(site_address);
        sg_guard_note(http->guard, transfer->response->url, site_address);
    }
    *result = sg_transfer_finish(transfer, message->data.result, http->options->timeout);
    drop_transfer(http, transfer);
    return true;
}

static void transport_start(void *http, const SgTransferRequest *request) {
    sg_http_start(http, request);
}

static void transport_work(void *http, int64_t microseconds) {
    sg_http_work(http, microseconds);
}

static void transport_wake(void *http) {
    curl_multi_wakeup(((SgHttp *)http)->multi);
}

static bool transport_take(void *http, SgTransferResult *result) {
    return sg_http_take(http, result);
}

static void transport_free(void *http) {
    sg_http_free(http);
}

SgTransport sg_http_transport(SgHttp *http) {
    static const SgTransportType type = {transport_start, transport_work, transport_wake,
                                         transport_take, transport_free};
    return (SgTransport){&type, http};
}
