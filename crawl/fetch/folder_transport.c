#include "crawl/fetch/folder_transport.h"

typedef struct {
    const SgFolder *folder;
    SgTransferResult result; /* The fetcher takes it before it starts another transfer. */
} FolderTransport;

static void start(void *self, const SgTransferRequest *request) {
    FolderTransport *transport = self;
    transport->result = (SgTransferResult){
        .response = sg_folder_get(
            transport->folder, request->url,
            request->want == SG_WANT_FILE || request->want == SG_WANT_ANY_BODY, request->limit),
        .owner = request->owner,
    };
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
