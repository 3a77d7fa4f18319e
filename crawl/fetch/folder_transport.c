#include "crawl/fetch/folder_transport.h"

typedef struct {
    const SgFolder *folder;
    SgTransferResult result; /* The fetcher takes it before it starts another transfer. */
} FolderTransport;

/* Reads the body of a file that is no page, if its first bytes show that it is wanted. */
static void add_body(const SgFolder *folder, const SgTransferRequest *request,
                     SgResponse **response) {
    g_autoptr(SgResponse) head = sg_folder_get(folder, request->url, true, SG_SNIFFED_FILE_LENGTH);
    if (!head->body || !sg_wants_file(request->files, head)) {
        (*response)->body = g_steal_pointer(&head->body);
        return;
    }
    sg_response_free(*response);
    *response = sg_folder_get(folder, request->url, true, request->limit);
}

static void start(void *self, const SgTransferRequest *request) {
    FolderTransport *transport = self;
    transport->result = (SgTransferResult){
        .response = sg_folder_get(transport->folder, request->url, request->want, request->limit),
        .owner = request->owner,
    };
    SgResponse **response = &transport->result.response;
    if (sg_response_is_success(*response) && !(*response)->body &&
        sg_may_want_file(request->files, *response))
        add_body(transport->folder, request, response);
}

static bool take(void *self, SgTransferResult *result) {
    FolderTransport *transport = self;
    *result = transport->result;
    return g_steal_pointer(&transport->result.response);
}

SgTransport sg_folder_transport(const SgFolder *folder) {
    static const SgTransportType type = {.start = start, .take = take, .free = g_free};
    FolderTransport *transport = g_new(FolderTransport, 1);
    *transport = (FolderTransport){.folder = folder};
    return (SgTransport){&type, transport};
}
