#include "page/documents/status.h"

#include <glib.h>

const SgDocumentStatusTexts sg_document_statuses[SG_DOCUMENT_STATUS_COUNT] = {
    [SG_DOCUMENT_NONE] = {"none", "", ""},
    [SG_DOCUMENT_FEED] = {"feed", "", ""},
    [SG_DOCUMENT_READ] = {"read", "", ""},
    [SG_DOCUMENT_PARTLY_SCANNED] = {"partly-scanned",
                                    "some of its pages are scans, which were not read",
                                    "with scanned pages"},
    [SG_DOCUMENT_SCAN] = {"scan", "not read: it is a scan, or has no text",
                          "scanned or without text"},
    [SG_DOCUMENT_LOCKED] = {"locked", "not read: it is locked with a password",
                            "locked with a password"},
    [SG_DOCUMENT_DAMAGED] = {"damaged", "not read: it is damaged", "damaged"},
    [SG_DOCUMENT_UNSUPPORTED] = {"unsupported", "not read: its format is not supported",
                                 "in an unsupported format, such as DOC, XLS or ZIP"},
    [SG_DOCUMENT_TOO_COMPLEX] = {"too-complex",
                                 "not read: it exceeds the reader's memory, or crashes it",
                                 "beyond the reader's memory"},
    [SG_DOCUMENT_TOO_LARGE] = {"too-large", "not read: it is larger than the size limit",
                               "larger than `max-size`"},
    [SG_DOCUMENT_TOO_SLOW] = {"too-slow", "not read: parsing it exceeds the time limit",
                              "not parsed within `timeout`"},
    [SG_DOCUMENT_NOT_DOWNLOADED] = {"not-downloaded", "not read: its download did not finish",
                                    "not downloaded within `timeout`, or garbled on the way"},
    [SG_DOCUMENT_NO_READER] =
        {"no-reader", "not read: the program sitegraph-read cannot be started",
         "for want of the program sitegraph-read, which is installed with sitegraph"},
};

SgDocumentStatus sg_document_status_named(const char *name) {
    for (SgDocumentStatus status = 0; status < SG_DOCUMENT_STATUS_COUNT; status++)
        if (g_strcmp0(name, sg_document_statuses[status].name) == 0)
            return status;
    return SG_DOCUMENT_NONE;
}

SgDocumentStatus sg_document_status_of_reason(const char *reason) {
    for (SgDocumentStatus status = SG_DOCUMENT_PARTLY_SCANNED; status < SG_DOCUMENT_STATUS_COUNT;
         status++)
        if (g_str_has_prefix(reason, sg_document_statuses[status].reason))
            return status;
    return SG_DOCUMENT_NONE;
}
