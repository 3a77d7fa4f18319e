/* What became of one URL. The network, a folder and the journal all yield this record. */
#pragma once

#include "page/documents/status.h"
#include "page/page.h"

typedef enum {
    SG_ANSWERED,
    SG_FAILED,   /* No answer, or a server's error: it may pass. */
    SG_UNUSABLE, /* Too large, too slow, undecodable: asking again would not help. */
    SG_BLOCKED,  /* By robots.txt. */
    SG_REFUSED,  /* By a safety rule of ours. */
} SgOutcome;

typedef struct {
    char *url;
    SgOutcome outcome;
    char *reason;    /* Unless answered. */
    bool has_remedy; /* The reason says what to do about it. */
    uint16_t status;
    GString *headers; /* "Name: value\n" for each. */
    GString *body;    /* NULL if it was not wanted. */
    uint64_t size;
    uint32_t milliseconds;
    bool is_private;          /* It came from an address that is known not to be public. */
    bool has_changing_target; /* It is a redirect that led elsewhere when it was asked again. */
    bool is_replayed;         /* It comes from the journal of a crawl that is being resumed. */
    bool was_announced;       /* The observer has heard of it, in an earlier pass over the site. */
    bool is_unchanged; /* The server said so, and all else here is from the previous crawl. */
    char *
        *cookies; /* What its request's jar held in the end, as lines of a cookie file; or NULL. */

    /* A page's body turns into these two on its way in. */
    GString *source; /* One zstd frame. */
    SgPage *page;
    SgPage *converted; /* In place of `page`, if the source was made of a document or a feed. */
    struct SgPageAssessment *assessment; /* With either, in a crawl with a query. */

    uint64_t journal_offset; /* Of its headers; 0 until it stands in the journal. */
} SgResponse;

SgResponse *sg_response_new(const char *url);
void sg_response_free(SgResponse *response);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgResponse, sg_response_free)

void sg_response_fail(SgResponse *response, SgOutcome outcome, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Headers with this prefix are the crawler's own notes on a response. They go with it into the
 * journal and the store. */
#define SG_NOTE_PREFIX "Sitegraph-"
#define SG_NOTE_DOCUMENT SG_NOTE_PREFIX "Document" /* The name of an SgDocumentStatus. */
#define SG_NOTE_SCRIPT_LOCATION SG_NOTE_PREFIX "Script-Location"

/* Adds a line as it was received, unless it carries credentials or poses as a note of ours. */
void sg_response_add_header(SgResponse *response, const char *line, size_t length);

/* A header's value as a new string, or NULL. Of several the last counts, unless it is a list. */
char *sg_response_header(const SgResponse *response, const char *name);
/* The value of each header of that name, in a new list. */
char **sg_response_headers(const SgResponse *response, const char *name);
void sg_response_remove_header(SgResponse *response, const char *name);
void sg_response_set_header(SgResponse *response, const char *name, const char *value);

static inline bool sg_response_is_success(const SgResponse *response) {
    return response->outcome == SG_ANSWERED && response->status / 100 == 2;
}

static inline bool sg_response_is_denial(const SgResponse *response) {
    return response->status == 401 || response->status == 403;
}

static inline bool sg_response_is_temporary_redirect(const SgResponse *response) {
    return response->status == 302 || response->status == 303 || response->status == 307;
}

/* The target of a redirect, by the server or a script, as a new string, or NULL if the response is
 * none. */
char *sg_response_location(const SgResponse *response);

typedef enum { SG_NOT_HTML, SG_HTML, SG_UNTYPED } SgDeclaredType;
SgDeclaredType sg_response_declared_type(const SgResponse *response);

/* Whether a browser would take an untyped body that begins like this for HTML. */
bool sg_looks_like_html(const GString *body);

SgDocumentStatus sg_response_document_status(const SgResponse *response);

/* Whether its body or source is the HTML that was made of a document or a feed. */
static inline bool sg_response_has_converted_text(const SgResponse *response) {
    return sg_document_has_text(sg_response_document_status(response));
}

/* The length of its source once that is decompressed. */
uint64_t sg_response_source_size(const SgResponse *response);

/* Gives a response that has a `source` its body again. False if the source is damaged. */
bool sg_response_restore_body(SgResponse *response);

/* "HTTP 404 Not Found", as a new string. */
char *sg_describe_status(unsigned status);
