#include "app/web/server.h"

#include "app/web/access_guard.h"
#include "app/web/handlers.h"
#include "app/web/messages.h"
#include "base/error.h"
#include "base/located_error.h"

#include <arpa/inet.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_BODY_SIZE ((uint64_t)16 << 20)
#define MAX_UPLOAD_SIZE ((uint64_t)16 << 30)

enum { MAX_CONNECTIONS = 128, IDLE_SECONDS = 60 };

#define POLICY                                                                                     \
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "                \
    "img-src data:; frame-src 'self'; frame-ancestors 'none'; base-uri 'none'; "                   \
    "form-action 'none'; require-trusted-types-for 'script'"

struct SgServer {
    SgWeb web;
    SgWebGuard guard;
    struct MHD_Daemon *daemon;
};

typedef struct MHD_Connection Connection;

/* An authorised request whose body is still arriving. */
typedef struct {
    const SgRoute *route;
    SgWebRequest request;
    GString *body;
    uint64_t bytes_allowed; /* How much more of the body is accepted. */
} PendingRequest;

static const char *header(Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static struct MHD_Response *response_of(SgReply *reply) {
    struct stat status;
    if (reply->fd >= 0)
        return fstat(reply->fd, &status) == 0
                   ? MHD_create_response_from_fd64((uint64_t)status.st_size, g_steal_fd(&reply->fd))
                   : NULL;
    size_t size;
    const void *bytes = g_bytes_get_data(reply->body, &size);
    return MHD_create_response_from_buffer(size, (void *)bytes, MHD_RESPMEM_MUST_COPY);
}

static enum MHD_Result send_reply(Connection *connection, SgReply *reply) {
    struct MHD_Response *response = response_of(reply);
    if (!response)
        return MHD_NO;
    g_autofree char *line = reply->line ? g_strdup_printf("%u", reply->line) : NULL;
    const char *const headers[][2] = {
        {"Content-Type", reply->type},
        {"Content-Security-Policy", reply->policy ? reply->policy : POLICY},
        {"Cache-Control", "no-store"},
        {"Referrer-Policy", "no-referrer"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cross-Origin-Opener-Policy", "same-origin"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Sitegraph-Field", reply->field},
        {"Sitegraph-Line", line},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
        if (headers[i][1])
            MHD_add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result result = MHD_queue_response(connection, reply->status, response);
    MHD_destroy_response(response);
    return result;
}

/* Every failure is one sentence in plain text. */
static SgReply failure_reply(unsigned status, const char *message) {
    return (SgReply){status, "text/plain; charset=utf-8", g_bytes_new(message, strlen(message)),
                     .fd = -1};
}

static enum MHD_Result refuse(Connection *connection, unsigned status, const char *message) {
    g_auto(SgReply) reply = failure_reply(status, message);
    return send_reply(connection, &reply);
}

static enum MHD_Result fail(const SgServer *server, Connection *connection, const GError *error) {
    g_autofree char *message = sg_web_message(server->web.root, error->message);
    g_auto(SgReply) reply = failure_reply(MHD_HTTP_BAD_REQUEST, message);
    const SgErrorLocation *location = sg_error_location(error);
    reply.field = location ? location->field : NULL;
    reply.line = location ? location->line : 0;
    return send_reply(connection, &reply);
}

static const char *refusal_of(const SgWebGuard *guard, Connection *connection, const char *path) {
    SgAccessRequest request = {
        .host = header(connection, "Host"),
        .origin = header(connection, "Origin"),
        .token = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "token"),
        .is_public = !g_str_has_prefix(path, "/api/"),
    };
    return sg_web_guard_refusal(guard, &request);
}

static enum MHD_Result add_field(void *fields, enum MHD_ValueKind kind, const char *name,
                                 const char *value) {
    (void)kind;
    if (!g_str_equal(name, "token"))
        json_object_set_new(fields, name, sg_json_text(value));
    return MHD_YES;
}

/* Decides from the headers alone, so that the body of an unauthorised request is never read. */
static enum MHD_Result admit(SgServer *server, Connection *connection, const char *path,
                             const char *method, void **state) {
    bool is_get = g_str_equal(method, "GET") || g_str_equal(method, "HEAD");
    const char *refusal = refusal_of(&server->guard, connection, path);
    if (refusal)
        return refuse(connection, MHD_HTTP_FORBIDDEN, refusal);
    const SgRoute *route = sg_route_find(path);
    if (!route)
        return refuse(connection, MHD_HTTP_NOT_FOUND, "There is no such page.");
    if (route->method == SG_GET ? !is_get : !g_str_equal(method, "POST"))
        return refuse(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "That is the wrong method.");
    uint64_t bytes_allowed = route->method == SG_POST_FILE ? MAX_UPLOAD_SIZE : MAX_BODY_SIZE;
    const char *length = header(connection, "Content-Length");
    if (length && g_ascii_strtoull(length, NULL, 10) > bytes_allowed)
        return refuse(connection, MHD_HTTP_CONTENT_TOO_LARGE,
                      "That is too large: a file may have 16 GiB, and a form 16 MiB.");

    PendingRequest *pending = *state = g_new(PendingRequest, 1);
    *pending =
        (PendingRequest){route, {.fields = json_object()}, g_string_new(NULL), bytes_allowed};
    SgWebRequest *request = &pending->request;
    MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, add_field, request->fields);
    g_autoptr(GError) error = NULL;
    if (route->method == SG_POST_FILE)
        request->upload = route->open_upload(&server->web, request, &error);
    return error ? fail(server, connection, error) : MHD_YES;
}

/* Closes the connection if a body without Content-Length grows too large. */
static enum MHD_Result receive(PendingRequest *pending, const char *bytes, size_t *size) {
    if (*size > pending->bytes_allowed)
        return MHD_NO;
    if (pending->request.upload)
        fwrite(bytes, 1, *size, pending->request.upload->stream);
    else
        g_string_append_len(pending->body, bytes, (gssize)*size);
    pending->bytes_allowed -= *size;
    *size = 0;
    return MHD_YES;
}

static bool read_body(PendingRequest *pending, GError **error) {
    if (pending->body->len == 0)
        return true;
    json_auto_t *fields = json_loadb(pending->body->str, pending->body->len, 0, NULL);
    bool is_valid = json_is_object(fields);
    const char *name;
    json_t *value;
    json_object_foreach(fields, name, value) {
        is_valid &= json_is_string(value);
    }
    return (is_valid && json_object_update(pending->request.fields, fields) == 0) ||
           sg_fail_usage(error, "the body must be a JSON object of strings");
}

static enum MHD_Result answer(SgServer *server, Connection *connection, PendingRequest *pending) {
    g_auto(SgReply) reply = SG_REPLY_INIT;
    g_autoptr(GError) error = NULL;
    if (!read_body(pending, &error) ||
        !pending->route->handle(&server->web, &pending->request, &reply, &error))
        return fail(server, connection, error);
    return send_reply(connection, &reply);
}

/* Called once for the headers, once for each piece of the body, and once more at its end. */
static enum MHD_Result on_request(void *server, Connection *connection, const char *path,
                                  const char *method, const char *version, const char *bytes,
                                  size_t *size, void **state) {
    (void)version;
    if (!*state)
        return admit(server, connection, path, method, state);
    return *size > 0 ? receive(*state, bytes, size) : answer(server, connection, *state);
}

static void on_completed(void *data, Connection *connection, void **state,
                         enum MHD_RequestTerminationCode reason) {
    (void)data, (void)connection, (void)reason;
    PendingRequest *pending = g_steal_pointer(state);
    if (!pending)
        return;
    json_decref(pending->request.fields);
    sg_output_free(pending->request.upload);
    g_string_free(pending->body, TRUE);
    g_free(pending);
}

static bool listen_on(SgServer *server, uint16_t port, GError **error) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(fd, (struct sockaddr *)&address, size) != 0 || listen(fd, SOMAXCONN) != 0 ||
        getsockname(fd, (struct sockaddr *)&address, &size) != 0) {
        g_autofree char *place = g_strdup_printf("port %u", port);
        sg_fail_errno(error, "listen on", place);
    } else if (sg_web_guard_init(&server->guard, ntohs(address.sin_port), error)) {
        server->daemon = MHD_start_daemon(
            MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL,
            NULL, on_request, server, MHD_OPTION_LISTEN_SOCKET, fd, MHD_OPTION_NOTIFY_COMPLETED,
            on_completed, NULL, MHD_OPTION_CONNECTION_LIMIT, MAX_CONNECTIONS,
            MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, MHD_OPTION_END);
        return server->daemon || sg_fail(error, "cannot start the web server");
    }
    close(fd);
    return false;
}

SgServer *sg_server_start(const char *folder, uint16_t port, const SgAnalysisOptions *view,
                          GError **error) {
    bool is_usable = g_mkdir_with_parents(folder, 0777) == 0 && access(folder, R_OK | W_OK) == 0;
    char *root = is_usable ? realpath(folder, NULL) : NULL;
    if (!root) {
        sg_fail_errno(error, "work in", folder);
        return NULL;
    }
    g_autoptr(SgServer) server = g_new0(SgServer, 1);
    server->web = (SgWeb){root, sg_result_cache_new(root, view), sg_catalog_new(root),
                          sg_jobs_new(root), .watch_service = sg_watch_service_new(root)};
    return listen_on(server, port, error) ? g_steal_pointer(&server) : NULL;
}

char *sg_server_url(const SgServer *server) {
    return g_strdup_printf("http://127.0.0.1:%u/?token=%s", server->guard.port,
                           server->guard.token);
}

void sg_server_free(SgServer *server) {
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    sg_jobs_free(server->web.jobs);
    sg_watch_service_free(server->web.watch_service);
    sg_result_cache_free(server->web.cache);
    sg_catalog_free(server->web.catalog);
    free(server->web.root);
    g_free(server);
}
