/* What became of a document. */
#pragma once

#include <stdbool.h>

typedef enum {
    SG_DOCUMENT_NONE, /* The file is no document. */
    /* These have text. */
    SG_DOCUMENT_FEED,
    SG_DOCUMENT_READ,
    SG_DOCUMENT_PARTLY_SCANNED,
    /* These follow from the file alone. */
    SG_DOCUMENT_SCAN,
    SG_DOCUMENT_LOCKED,
    SG_DOCUMENT_DAMAGED,
    SG_DOCUMENT_UNSUPPORTED,
    SG_DOCUMENT_TOO_COMPLEX,
    /* These may pass, or depend on options. */
    SG_DOCUMENT_TOO_LARGE,
    SG_DOCUMENT_TOO_SLOW,
    SG_DOCUMENT_NOT_DOWNLOADED,
    SG_DOCUMENT_NO_READER,
    SG_DOCUMENT_STATUS_COUNT,
} SgDocumentStatus;

/* A store holds `name` and `reason`, so they are part of its format. */
typedef struct {
    const char *name;
    const char *reason; /* Why its text is missing; or empty. */
    const char *label;  /* The same, to follow a number of documents. */
} SgDocumentStatusTexts;

extern const SgDocumentStatusTexts sg_document_statuses[SG_DOCUMENT_STATUS_COUNT];

/* SG_DOCUMENT_NONE for NULL or an unknown text. */
SgDocumentStatus sg_document_status_named(const char *name);

/* The status whose reason begins `reason`; or SG_DOCUMENT_NONE. */
SgDocumentStatus sg_document_status_of_reason(const char *reason);

static inline bool sg_document_has_text(SgDocumentStatus status) {
    return status >= SG_DOCUMENT_FEED && status <= SG_DOCUMENT_PARTLY_SCANNED;
}

/* Whether reading the same file again would end in the same way. */
static inline bool sg_document_is_settled(SgDocumentStatus status) {
    return status >= SG_DOCUMENT_READ && status <= SG_DOCUMENT_TOO_COMPLEX;
}
