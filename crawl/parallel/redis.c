#include "crawl/parallel/redis.h"

#include "base/error.h"

#ifdef SG_HAVE_HIREDIS

#include "crawl/parallel/connection.h"

#include <hiredis.h>
#include <string.h>

enum { USUAL_PORT = 6379, MOST_MOVES = 5 };

struct SgRedis {
    GUri *uri;
    const char *ca_file;
    bool is_cluster;
    char *address; /* Of the node that is connected, for messages. */
    SgConnection *connection;
    redisReader *reader;
};

static void disconnect(SgRedis *redis) {
    g_clear_pointer(&redis->connection, sg_connection_free);
    g_clear_pointer(&redis->reader, redisReaderFree);
    g_clear_pointer(&redis->address, g_free);
}

void sg_redis_free(SgRedis *redis) {
    if (!redis)
        return;
    disconnect(redis);
    g_uri_unref(redis->uri);
    g_free(redis);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgRedis, sg_redis_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(redisReply, freeReplyObject)

static bool send_command(SgRedis *redis, const char *const *words, GError **error) {
    char *command = NULL;
    long long length = redisFormatCommandArgv(&command, (int)g_strv_length((char **)words),
                                              (const char **)words, NULL);
    bool is_sent = length < 0
                       ? sg_fail(error, "the command is too long")
                       : sg_connection_send(redis->connection, command, (size_t)length, error);
    redisFreeCommand(command);
    return is_sent;
}

static redisReply *receive_reply(SgRedis *redis, GError **error) {
    void *reply = NULL;
    while (redisReaderGetReply(redis->reader, &reply) == REDIS_OK) {
        if (reply)
            return reply;
        char bytes[1 << 14];
        size_t length = sg_connection_receive(redis->connection, bytes, sizeof bytes, error);
        if (length == 0)
            return NULL;
        redisReaderFeed(redis->reader, bytes, length);
    }
    sg_fail(error, "it does not answer as Redis does");
    return NULL;
}

/* The reply may be an error of Redis's. NULL if there is none. */
static redisReply *ask(SgRedis *redis, const char *const *words, GError **error) {
    redisReply *reply = send_command(redis, words, error) ? receive_reply(redis, error) : NULL;
    if (!reply)
        g_prefix_error(error, "Redis at %s failed: ", redis->address);
    return reply;
}

static bool is_success(const SgRedis *redis, const redisReply *reply, GError **error) {
    if (!reply || reply->type != REDIS_REPLY_ERROR)
        return reply;
    const char *advice = "";
    if (!redis->is_cluster &&
        (g_str_has_prefix(reply->str, "MOVED ") || strstr(reply->str, "cluster node")))
        advice = "; it is a cluster, so its user needs the command CLUSTER KEYSLOT";
    else if (g_str_has_prefix(reply->str, "NOAUTH "))
        advice = "; write redis://:PASSWORD@HOST:PORT";
    return sg_fail(error, "Redis at %s failed: %s%s", redis->address, reply->str, advice);
}

static bool run(SgRedis *redis, const char *const *words, GError **error) {
    g_autoptr(redisReply) reply = ask(redis, words, error);
    return is_success(redis, reply, error);
}

static bool authenticate(SgRedis *redis, GError **error) {
    const char *user = g_uri_get_user(redis->uri);
    const char *password = g_uri_get_password(redis->uri);
    const char *path = g_uri_get_path(redis->uri);
    const char *database = path + strspn(path, "/");
    bool has_name = user && *user && password;
    const char *const auth[] = {"AUTH", has_name || !password ? user : password,
                                has_name ? password : NULL, NULL};
    return (!user || run(redis, auth, error)) &&
           (!*database || run(redis, (const char *[]){"SELECT", database, NULL}, error));
}

static bool has_tls(GUri *uri) {
    return g_str_equal(g_uri_get_scheme(uri), "rediss");
}

static bool connect_to(SgRedis *redis, const char *host, int port, GError **error) {
    disconnect(redis);
    redis->address = g_strdup_printf("%s:%d", host, port);
    redis->reader = redisReaderCreate();
    g_autoptr(GError) cause = NULL;
    redis->connection =
        sg_connection_open(&(SgEndpoint){host, port, has_tls(redis->uri), redis->ca_file}, &cause);
    return redis->connection ||
           sg_fail(error, "cannot reach Redis at %s: %s; check `redis` and that the server runs",
                   redis->address, cause->message);
}

/* `move` is "MOVED SLOT HOST:PORT", where the host is empty if it is the same. */
static bool follow_move(SgRedis *redis, const char *move, GError **error) {
    g_autofree char *host = g_strdup(strrchr(move, ' ') + 1);
    char *colon = strrchr(host, ':');
    if (!colon)
        return sg_fail(error, "Redis at %s failed: %s", redis->address, move);
    *colon = '\0';
    int port = (int)g_ascii_strtoll(colon + 1, NULL, 10);
    return connect_to(redis, *host ? host : g_uri_get_host(redis->uri), port, error) &&
           authenticate(redis, error);
}

static void flatten(const redisReply *reply, GPtrArray *list) {
    if (reply->type == REDIS_REPLY_INTEGER)
        g_ptr_array_add(list, g_strdup_printf("%lld", reply->integer));
    else if (reply->str)
        g_ptr_array_add(list, g_utf8_make_valid(reply->str, (gssize)reply->len));
    for (size_t i = 0; i < reply->elements; i++)
        flatten(reply->element[i], list);
}

static bool is_move(const SgRedis *redis, const redisReply *reply) {
    return redis->is_cluster && reply && reply->type == REDIS_REPLY_ERROR &&
           g_str_has_prefix(reply->str, "MOVED ");
}

GPtrArray *sg_redis_call(SgRedis *redis, const char *const *words, GError **error) {
    g_autoptr(redisReply) reply = ask(redis, words, error);
    for (unsigned moves = 0; moves < MOST_MOVES && is_move(redis, reply); moves++) {
        if (!follow_move(redis, reply->str, error))
            return NULL;
        freeReplyObject(reply);
        reply = ask(redis, words, error);
    }
    if (!is_success(redis, reply, error))
        return NULL;
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    flatten(reply, list);
    return list;
}

const char *sg_redis_prefix(const SgRedis *redis) {
    return redis->is_cluster ? "sitegraph:{sitegraph}:" : "sitegraph:";
}

/* A server that wants TLS, or a certificate, hangs up on the first command whatever it is. */
static bool ping(SgRedis *redis, GError **error) {
    g_autoptr(GError) cause = NULL;
    g_autoptr(redisReply) reply = ask(redis, (const char *[]){"PING", NULL}, &cause);
    return reply ||
           sg_fail(error, "%s; %s", cause->message,
                   has_tls(redis->uri)
                       ? "a server that asks for a client's certificate needs 'tls-auth-clients no'"
                       : "if it uses TLS, write rediss://");
}

static bool detect_cluster(SgRedis *redis, GError **error) {
    g_autoptr(redisReply) reply =
        ask(redis, (const char *[]){"CLUSTER", "KEYSLOT", "sitegraph:", NULL}, error);
    redis->is_cluster = reply && reply->type == REDIS_REPLY_INTEGER;
    return reply;
}

SgRedis *sg_redis_connect(const char *url, const char *ca_file, GError **error) {
    g_autofree char *whole = g_strconcat(strstr(url, "://") ? "" : "redis://", url, NULL);
    g_autoptr(GUri) uri = g_uri_parse(whole, G_URI_FLAGS_HAS_PASSWORD, NULL);
    if (!uri || !(has_tls(uri) || g_str_equal(g_uri_get_scheme(uri), "redis")) ||
        !*g_uri_get_host(uri)) {
        sg_fail_usage(error, "`redis` takes redis://HOST:PORT, or "
                             "redis://:PASSWORD@HOST:PORT/DATABASE; for TLS write rediss://");
        return NULL;
    }
    g_autoptr(SgRedis) redis = g_new(SgRedis, 1);
    *redis = (SgRedis){.uri = g_uri_ref(uri), .ca_file = ca_file};
    int port = g_uri_get_port(uri) > 0 ? g_uri_get_port(uri) : USUAL_PORT;
    bool is_ready = connect_to(redis, g_uri_get_host(uri), port, error) && ping(redis, error) &&
                    authenticate(redis, error) && detect_cluster(redis, error);
    return is_ready ? g_steal_pointer(&redis) : NULL;
}

#else

SgRedis *sg_redis_connect(const char *url, const char *ca_file, GError **error) {
    (void)url;
    (void)ca_file;
    sg_fail(error,
            "this sitegraph was built without Redis; install libhiredis-dev and build it again");
    return NULL;
}

void sg_redis_free(SgRedis *redis) {
    (void)redis;
}

const char *sg_redis_prefix(const SgRedis *redis) {
    (void)redis;
    g_assert_not_reached();
}

GPtrArray *sg_redis_call(SgRedis *redis, const char *const *words, GError **error) {
    (void)redis;
    (void)words;
    (void)error;
    g_assert_not_reached();
}

#endif
