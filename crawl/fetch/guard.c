#include "crawl/fetch/guard.h"

#include "crawl/fetch/address.h"
#include "page/url/url.h"

#include <netdb.h>
#include <stdlib.h>

/* The tables are keyed by "host:port". */
struct SgGuard {
    const SgCrawlOptions *options;
    bool is_on;
    GHashTable *named;
    GHashTable *were_public; /* Of the named ones. */
    GHashTable *addresses;
};

static char *endpoint_of(const char *url) {
    SgUrlParts parts = sg_url_split(url);
    return g_strdup_printf("%.*s:%u", (int)(parts.port - parts.host), parts.host, sg_url_port(url));
}

static char *without_brackets(const char *host, size_t length) {
    return *host == '[' ? g_strndup(host + 1, strcspn(host + 1, "]")) : g_strndup(host, length);
}

static void add_route(SgGuard *guard, const char *route) {
    const char *address = strchr(strchr(route, ':') + 1, ':') + 1;
    char *endpoint = g_ascii_strdown(route, address - 1 - route);
    g_hash_table_add(guard->named, g_strdup(endpoint));
    g_hash_table_insert(guard->addresses, endpoint,
                        without_brackets(address, strcspn(address, ",")));
}

SgGuard *sg_guard_new(const SgCrawlOptions *options) {
    SgGuard *guard = g_new(SgGuard, 1);
    *guard = (SgGuard){
        .options = options,
        .is_on = options->discovery.is_on,
        .named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .were_public = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .addresses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    for (char **route = options->resolve; route && *route; route++)
        add_route(guard, *route);
    return guard;
}

void sg_guard_free(SgGuard *guard) {
    if (!guard)
        return;
    g_hash_table_unref(guard->named);
    g_hash_table_unref(guard->were_public);
    g_hash_table_unref(guard->addresses);
    g_free(guard);
}

void sg_guard_name(SgGuard *guard, const char *url) {
    g_hash_table_add(guard->named, endpoint_of(url));
}

bool sg_guard_applies(const SgGuard *guard, const char *url, bool is_trusted) {
    if (!guard->is_on)
        return false;
    g_autofree char *endpoint = endpoint_of(url);
    return g_hash_table_contains(guard->named, endpoint)
               ? g_hash_table_contains(guard->were_public, endpoint)
               : !is_trusted;
}

void sg_guard_note(SgGuard *guard, const char *url, const char *address) {
    if (!sg_address_is_public(address))
        return;
    g_autofree char *endpoint = endpoint_of(url);
    if (!g_hash_table_contains(guard->named, endpoint))
        return;
    guard->is_on = true;
    /* Behind a proxy the first look-up is kept, so the address cannot change. */
    if (!sg_guard_is_proxied(guard, url))
        g_hash_table_add(guard->were_public, g_steal_pointer(&endpoint));
}

bool sg_guard_is_proxied(const SgGuard *guard, const char *url) {
    if (guard->options->proxy)
        return true;
    bool is_secure = g_str_has_prefix(url, "https:");
    const char *variables[] = {"all_proxy", "ALL_PROXY", is_secure ? "https_proxy" : "http_proxy",
                               is_secure ? "HTTPS_PROXY" : NULL, NULL};
    for (const char **variable = variables; *variable; variable++)
        if (g_getenv(*variable) && *g_getenv(*variable))
            return !sg_url_is_loopback(url);
    return false;
}

static char *resolve(const char *url) {
    if (sg_url_is_loopback(url))
        return g_strdup("127.0.0.1");
    SgUrlParts parts = sg_url_split(url);
    g_autofree char *host = without_brackets(parts.host, (size_t)(parts.port - parts.host));
    char address[NI_MAXHOST] = "";
    struct addrinfo *found = NULL;
    if (getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found) != 0)
        return g_strdup("");
    for (const struct addrinfo *next = found; next; next = next->ai_next) {
        char text[NI_MAXHOST] = "";
        getnameinfo(next->ai_addr, next->ai_addrlen, text, sizeof text, NULL, 0, NI_NUMERICHOST);
        if (next == found || !sg_address_is_public(text))
            g_strlcpy(address, text, sizeof address);
    }
    freeaddrinfo(found);
    return g_strdup(address);
}

const char *sg_guard_look_up(SgGuard *guard, const char *url) {
    g_autofree char *endpoint = endpoint_of(url);
    char *address = g_hash_table_lookup(guard->addresses, endpoint);
    if (!address) {
        address = resolve(url);
        g_hash_table_insert(guard->addresses, g_steal_pointer(&endpoint), address);
    }
    return address;
}
