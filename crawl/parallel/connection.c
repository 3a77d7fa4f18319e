#include "crawl/parallel/connection.h"

#include "base/error.h"

#include <curl/curl.h>
#include <errno.h>
#include <poll.h>

enum { TIMEOUT_MILLISECONDS = 5000 };

struct SgConnection {
    CURL *easy;
    curl_socket_t socket;
    char detail[CURL_ERROR_SIZE];
};

static bool fail(SgConnection *connection, CURLcode code, GError **error) {
    long cause = 0;
    curl_easy_getinfo(connection->easy, CURLINFO_OS_ERRNO, &cause);
    if (code == CURLE_COULDNT_CONNECT && cause)
        return sg_fail(error, "%s", g_strerror((int)cause));
    bool is_untrusted = code == CURLE_PEER_FAILED_VERIFICATION;
    return sg_fail(error, "%s%s",
                   *connection->detail ? connection->detail : curl_easy_strerror(code),
                   is_untrusted ? " (`ca-file` names a certificate to trust)" : "");
}

SgConnection *sg_connection_open(const SgEndpoint *endpoint, GError **error) {
    SgConnection *connection = g_new0(SgConnection, 1);
    CURL *easy = connection->easy = curl_easy_init();
    /* The scheme only selects TLS: no HTTP is sent. */
    g_autofree char *url = g_uri_join(G_URI_FLAGS_NONE, endpoint->has_tls ? "https" : "http", NULL,
                                      endpoint->host, endpoint->port, "/", NULL, NULL);
    curl_easy_setopt(easy, CURLOPT_URL, url);
    curl_easy_setopt(easy, CURLOPT_CONNECT_ONLY, 1L);
    curl_easy_setopt(easy, CURLOPT_SSL_ENABLE_ALPN, 0L);
    curl_easy_setopt(easy, CURLOPT_PROXY, "");
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT_MS, (long)TIMEOUT_MILLISECONDS);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, connection->detail);
    if (endpoint->ca_file)
        curl_easy_setopt(easy, CURLOPT_CAINFO, endpoint->ca_file);
    CURLcode code = curl_easy_perform(easy);
    if (code == CURLE_OK)
        code = curl_easy_getinfo(easy, CURLINFO_ACTIVESOCKET, &connection->socket);
    if (code != CURLE_OK && !fail(connection, code, error))
        g_clear_pointer(&connection, sg_connection_free);
    return connection;
}

void sg_connection_free(SgConnection *connection) {
    if (!connection)
        return;
    curl_easy_cleanup(connection->easy);
    g_free(connection);
}

/* After a call that transferred nothing, waits until the socket is ready. */
static bool may_try_again(SgConnection *connection, CURLcode code, short event, GError **error) {
    if (code != CURLE_AGAIN)
        return fail(connection, code, error);
    struct pollfd socket = {.fd = connection->socket, .events = event};
    int ready = poll(&socket, 1, TIMEOUT_MILLISECONDS);
    return ready > 0 || (ready < 0 && errno == EINTR) || sg_fail(error, "it does not answer");
}

bool sg_connection_send(SgConnection *connection, const char *bytes, size_t length,
                        GError **error) {
    for (size_t done = 0; done < length;) {
        size_t sent = 0;
        CURLcode code = curl_easy_send(connection->easy, bytes + done, length - done, &sent);
        if (code != CURLE_OK && !may_try_again(connection, code, POLLOUT, error))
            return false;
        done += sent;
    }
    return true;
}

size_t sg_connection_receive(SgConnection *connection, char *bytes, size_t room, GError **error) {
    size_t length = 0;
    for (CURLcode code; (code = curl_easy_recv(connection->easy, bytes, room, &length));)
        if (!may_try_again(connection, code, POLLIN, error))
            return 0;
    if (length == 0)
        sg_fail(error, "it closed the connection");
    return length;
}
