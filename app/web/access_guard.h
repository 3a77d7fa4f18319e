/* Access control. Whatever tells of the served folder needs the token. The page keeps that in the
 * storage of its own origin, and not in a cookie, which browsers hand to every port of a host. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { SG_TOKEN_LENGTH = 48 };

typedef struct {
    char token[SG_TOKEN_LENGTH + 1];
    uint16_t port;
} SgWebGuard;

/* Generates a random token. */
bool sg_web_guard_init(SgWebGuard *guard, uint16_t port, GError **error);

/* The parts of a request that decide access. Each text is NULL if it is absent. */
typedef struct {
    const char *host;
    const char *origin;
    const char *token;
    bool is_public; /* It asks for the page, its style or its script, which are built in. */
} SgAccessRequest;

/* Why the request is refused, as a sentence for the user; NULL if it is not. */
const char *sg_web_guard_refusal(const SgWebGuard *guard, const SgAccessRequest *request);
