#include "crawl/render/devtools.h"

#include "crawl/render/chromium.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/socket.h>

enum { READ_SIZE = 1 << 16 };

struct SgDevTools {
    SgDevToolsOptions options;
    SgChromium chromium;
    json_int_t last_id;
    GAsyncQueue *outgoing; /* Of strings. An empty one ends the writer. */
    GAsyncQueue *incoming; /* Of json_t. */
    GThread *writer;
    GThread *reader;
    atomic_bool has_exited;
};

static void send_all(int socket, const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t sent = send(socket, bytes, length, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return; /* The reader sees that the browser has gone. */
        bytes += MAX(sent, 0);
        length -= (size_t)MAX(sent, 0);
    }
}

static void *write_messages(void *data) {
    SgDevTools *devtools = data;
    for (;;) {
        g_autofree char *message = g_async_queue_pop(devtools->outgoing);
        if (!*message)
            return NULL;
        send_all(devtools->chromium.socket, message, strlen(message) + 1);
    }
}

/* `partial` holds the start of a message that earlier bytes have not ended. */
static void split_messages(SgDevTools *devtools, GString *partial, const char *at,
                           const char *end) {
    while (at < end) {
        size_t length = strnlen(at, (size_t)(end - at));
        if (partial->len <= devtools->options.longest_message)
            g_string_append_len(partial, at, (gssize)length);
        at += length + 1;
        if (at > end)
            return;
        json_t *message = json_loadb(partial->str, partial->len, JSON_ALLOW_NUL, NULL);
        if (message)
            g_async_queue_push(devtools->incoming, message);
        g_string_truncate(partial, 0);
    }
}

static void *read_messages(void *data) {
    SgDevTools *devtools = data;
    g_autoptr(GString) partial = g_string_new(NULL);
    g_autofree char *bytes = g_malloc(READ_SIZE);
    while (!devtools->has_exited) {
        ssize_t length = recv(devtools->chromium.socket, bytes, READ_SIZE, 0);
        if (length > 0)
            split_messages(devtools, partial, bytes, bytes + length);
        else if (length == 0 || errno != EINTR)
            devtools->has_exited = true;
        devtools->options.wake(devtools->options.wake_data);
    }
    return NULL;
}

static void free_json(void *value) {
    json_decref(value);
}

SgDevTools *sg_devtools_start(const SgDevToolsOptions *options, GError **error) {
    SgChromium chromium;
    if (!sg_chromium_start(&chromium, options->program, options->user_agent, error)) {
        sg_chromium_clear(&chromium);
        return NULL;
    }
    json_object_seed(0); /* Or two threads would race to do it. */
    SgDevTools *devtools = g_new(SgDevTools, 1);
    *devtools = (SgDevTools){*options, chromium, .outgoing = g_async_queue_new_full(g_free),
                             .incoming = g_async_queue_new_full(free_json)};
    devtools->writer = g_thread_new("devtools-write", write_messages, devtools);
    devtools->reader = g_thread_new("devtools-read", read_messages, devtools);
    return devtools;
}

void sg_devtools_free(SgDevTools *devtools) {
    if (!devtools)
        return;
    sg_chromium_kill(&devtools->chromium);
    g_async_queue_push(devtools->outgoing, g_strdup(""));
    g_thread_join(devtools->writer);
    g_thread_join(devtools->reader);
    sg_chromium_clear(&devtools->chromium);
    g_async_queue_unref(devtools->outgoing);
    g_async_queue_unref(devtools->incoming);
    g_free(devtools);
}

json_int_t sg_devtools_send_text(SgDevTools *devtools, const char *session, const char *method,
                                 const char *params) {
    g_autofree char *head = g_strdup_printf(
        "{\"id\":%" JSON_INTEGER_FORMAT ",\"method\":\"%s\"%s%s%s,\"params\":", ++devtools->last_id,
        method, session ? ",\"sessionId\":\"" : "", session ? session : "", session ? "\"" : "");
    g_async_queue_push(devtools->outgoing, g_strconcat(head, params, "}", NULL));
    return devtools->last_id;
}

json_int_t sg_devtools_send(SgDevTools *devtools, const char *session, const char *method,
                            json_t *params) {
    g_autofree char *text = params ? json_dumps(params, JSON_COMPACT) : NULL;
    json_decref(params);
    return sg_devtools_send_text(devtools, session, method, text ? text : "{}");
}

json_t *sg_devtools_take(SgDevTools *devtools) {
    return g_async_queue_try_pop(devtools->incoming);
}

char *sg_devtools_exit_cause(SgDevTools *devtools) {
    return devtools->has_exited && g_async_queue_length(devtools->incoming) == 0
               ? sg_chromium_last_words(&devtools->chromium)
               : NULL;
}

json_t *sg_json_at(const json_t *value, const char *path) {
    size_t length = strcspn(path, ".");
    json_t *member = json_object_getn(value, path, length);
    return path[length] ? sg_json_at(member, path + length + 1) : member;
}

const char *sg_json_string_at(const json_t *value, const char *path) {
    const char *text = json_string_value(sg_json_at(value, path));
    return text ? text : "";
}
