/* A TCP connection, with or without TLS. libcurl makes it, since hiredis has TLS only from 1.0 on,
 * and so certificates are verified just as those of sites are. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct SgConnection SgConnection;

typedef struct {
    const char *host;
    int port;
    bool has_tls;
    const char *ca_file; /* Certificates to trust, or NULL. */
} SgEndpoint;

/* Each call fails after five seconds of silence. An error gives only the cause. */
SgConnection *sg_connection_open(const SgEndpoint *endpoint, GError **error);
void sg_connection_free(SgConnection *connection);

bool sg_connection_send(SgConnection *connection, const char *bytes, size_t length, GError **error);

/* Waits for at least one byte. Returns how many were read, or 0 on a failure or at the end. */
size_t sg_connection_receive(SgConnection *connection, char *bytes, size_t room, GError **error);
