/* Access control: a request needs the token, and must not be cross-site. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { SG_TOKEN_LENGTH = 48 };

typedef struct {
    char token[SG_TOKEN_LENGTH + 1];
    /* Browsers share cookies among the ports of a host, so the name holds the port. */
    char cookie_name[sizeof "sitegraph-65535"];
    uint16_t port;
} SgWebGuard;

/* Generates a random token. */
bool sg_web_guard_init(SgWebGuard *guard, uint16_t port, GError **error);

/* The parts of a request that decide access. Each text is NULL if it is absent. */
typedef struct {
    const char *host;
    const char *origin;
    const char *fetch_site; /* The header Sec-Fetch-Site. */
    const char *token;
    const char *cookie;
    bool is_front_page; /* Other sites may link to it. */
    bool is_mutating;
} SgAccessRequest;

/* Why the request is refused, as a sentence for the user; NULL if it is not. */
const char *sg_web_guard_refusal(const SgWebGuard *guard, const SgAccessRequest *request);

bool sg_web_guard_is_token(const SgWebGuard *guard, const char *text);
