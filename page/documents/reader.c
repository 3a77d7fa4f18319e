#include "page/documents/reader.h"

#include "page/documents/protocol.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    DOCUMENTS_PER_PROCESS = 500, /* So that what a parser leaks cannot add up. */
    START_SECONDS = 60,
    POLL_MILLISECONDS = 100,
};

struct SgDocumentReader {
    double timeout;
    const atomic_bool *stop;
    GPid pid; /* 0 while there is no process. */
    int socket;
    unsigned documents;
    int64_t deadline;
};

SgDocumentReader *sg_document_reader_new(double timeout, const atomic_bool *stop) {
    return g_memdup2(&(SgDocumentReader){.timeout = timeout, .stop = stop},
                     sizeof(SgDocumentReader));
}

static void end_process(SgDocumentReader *reader) {
    if (!reader->pid)
        return;
    kill(reader->pid, SIGKILL);
    while (waitpid(reader->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    close(reader->socket);
    reader->pid = 0;
}

void sg_document_reader_free(SgDocumentReader *reader) {
    if (reader)
        end_process(reader);
    g_free(reader);
}

/* The folder of the program or the shared library that holds this code. */
static char *own_folder(void) {
    static const char own_data = 0;
    Dl_info info;
    struct link_map *module = NULL;
    dladdr1(&own_data, &info, (void **)&module, RTLD_DL_LINKMAP);
    char *path = realpath(module && *module->l_name ? module->l_name : "/proc/self/exe", NULL);
    char *folder = g_path_get_dirname(path ? path : SG_READER_FOLDER "/");
    free(path);
    return folder;
}

/* It lies beside sitegraph in the build, and in a folder under the libraries once installed. */
static char *find_program(void) {
    static const char *const places[] = {".", "sitegraph", SG_READER_FROM_PROGRAM};
    g_autofree char *folder = own_folder();
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *path = g_build_filename(folder, places[i], SG_READER_PROGRAM, NULL);
        if (access(path, X_OK) == 0)
            return g_steal_pointer(&path);
    }
    return g_build_filename(SG_READER_FOLDER, SG_READER_PROGRAM, NULL);
}

static bool is_out_of_time(const SgDocumentReader *reader) {
    return g_get_monotonic_time() > reader->deadline || (reader->stop && *reader->stop);
}

static void allow_time(SgDocumentReader *reader, double seconds) {
    reader->deadline = g_get_monotonic_time() + (int64_t)(MIN(seconds, G_MAXINT) * G_USEC_PER_SEC);
}

/* Sends all the bytes for POLLOUT, and receives them for POLLIN. */
static bool transfer(const SgDocumentReader *reader, short direction, void *bytes, size_t length) {
    for (char *at = bytes; length > 0;) {
        if (is_out_of_time(reader))
            return false;
        ssize_t done = direction == POLLOUT
                           ? send(reader->socket, at, length, MSG_DONTWAIT | MSG_NOSIGNAL)
                           : recv(reader->socket, at, length, MSG_DONTWAIT);
        if (done > 0) {
            at += done;
            length -= (size_t)done;
        } else if (done == 0 || (errno != EAGAIN && errno != EINTR)) {
            return false;
        } else {
            poll(&(struct pollfd){reader->socket, direction, 0}, 1, POLL_MILLISECONDS);
        }
    }
    return true;
}

static bool start_process(SgDocumentReader *reader) {
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        return false;
    g_autofree char *program = find_program();
    /* The environment may hold the crawl's credentials, which a parser has no use for. */
    g_auto(GStrv) environment = g_new0(char *, 1);
    for (const char *const *name = (const char *[]){"LD_LIBRARY_PATH", "HOME", NULL}; *name; name++)
        if (g_getenv(*name))
            environment = g_environ_setenv(environment, *name, g_getenv(*name), TRUE);
    bool has_started =
        g_spawn_async_with_fds(NULL, (char *[]){program, NULL}, environment,
                               G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                               &reader->pid, sockets[1], sockets[1], -1, NULL);
    close(sockets[1]);
    reader->socket = sockets[0];
    reader->documents = 0;
    if (!has_started) {
        close(sockets[0]);
        return false;
    }
    allow_time(reader, START_SECONDS);
    return transfer(reader, POLLIN, &(SgReaderReply){0}, sizeof(SgReaderReply));
}

static bool exchange(SgDocumentReader *reader, const SgServedFile *file, SgReaderReply *reply,
                     GString *html) {
    SgReaderRequest request = {.length = (uint32_t)file->length,
                               .seconds = (uint32_t)MIN(reader->timeout, G_MAXINT) + 2};
    g_strlcpy(request.content_type, file->content_type, sizeof request.content_type);
    allow_time(reader, reader->timeout);
    return transfer(reader, POLLOUT, &request, sizeof request) &&
           transfer(reader, POLLOUT, (void *)file->bytes, file->length) &&
           transfer(reader, POLLIN, reply, sizeof *reply) &&
           reply->length <= SG_MAX_DOCUMENT_TEXT && sg_document_is_settled(reply->status) &&
           transfer(reader, POLLIN, g_string_set_size(html, reply->length)->str, reply->length);
}

/* A process that has ended between two documents says nothing about the next. */
static bool is_fit(const SgDocumentReader *reader) {
    return reader->documents < DOCUMENTS_PER_PROCESS &&
           poll(&(struct pollfd){reader->socket, POLLIN, 0}, 1, 0) == 0;
}

SgDocumentStatus sg_document_read(SgDocumentReader *reader, const SgServedFile *file,
                                  GString **html) {
    if (reader->pid && !is_fit(reader))
        end_process(reader);
    if (!reader->pid && !start_process(reader)) {
        end_process(reader);
        return SG_DOCUMENT_NO_READER;
    }
    reader->documents++;
    SgReaderReply reply = {0};
    g_autoptr(GString) text = g_string_new(NULL);
    if (!exchange(reader, file, &reply, text)) {
        SgDocumentStatus status =
            is_out_of_time(reader) ? SG_DOCUMENT_TOO_SLOW : SG_DOCUMENT_TOO_COMPLEX;
        end_process(reader);
        return status;
    }
    if (sg_document_has_text(reply.status))
        *html = g_steal_pointer(&text);
    return reply.status;
}
