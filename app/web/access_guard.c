#include "app/web/access_guard.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool sg_web_guard_init(SgWebGuard *guard, uint16_t port, GError **error) {
    unsigned char random[SG_TOKEN_LENGTH / 2];
    if (getentropy(random, sizeof random) != 0)
        return sg_fail_errno(error, "generate", "a random token");
    for (size_t i = 0; i < sizeof random; i++)
        snprintf(guard->token + 2 * i, 3, "%02x", random[i]);
    guard->port = port;
    return true;
}

/* Compares in constant time. */
static bool is_token(const SgWebGuard *guard, const char *text) {
    if (!text || strlen(text) != SG_TOKEN_LENGTH)
        return false;
    volatile int difference = 0;
    for (size_t i = 0; i < SG_TOKEN_LENGTH; i++)
        difference |= text[i] ^ guard->token[i];
    return difference == 0;
}

/* Refusing any other host name prevents DNS rebinding. */
static bool is_own_host(const SgWebGuard *guard, const char *host) {
    g_autofree char *port = guard->port == 80 ? g_strdup("") : g_strdup_printf(":%u", guard->port);
    g_autofree char *by_number = g_strconcat("127.0.0.1", port, NULL);
    g_autofree char *by_name = g_strconcat("localhost", port, NULL);
    return host && (strcmp(host, by_number) == 0 || g_ascii_strcasecmp(host, by_name) == 0);
}

static bool is_cross_site(const SgAccessRequest *request) {
    g_autofree char *own = g_strconcat("http://", request->host, NULL);
    return request->origin && g_ascii_strcasecmp(request->origin, own) != 0;
}

const char *sg_web_guard_refusal(const SgWebGuard *guard, const SgAccessRequest *request) {
    if (!is_own_host(guard, request->host))
        return "This server answers only at 127.0.0.1 and localhost.";
    if (!request->is_public && !is_token(guard, request->token))
        return "Open the whole address that sitegraph showed when it started. It changes at every "
               "start.";
    return is_cross_site(request) ? "Requests from other sites are refused." : NULL;
}
