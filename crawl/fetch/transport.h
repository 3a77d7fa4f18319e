/* A transport turns a request into a response: over HTTP, from a folder, or by a browser. It
 * follows no redirect and repeats nothing; the fetcher sees to that, and to pacing. */
#pragma once

#include "crawl/fetch/wanted_files.h"
#include "crawl/response.h"

typedef enum {
    SG_WANT_PAGE,     /* The body, if it is HTML. */
    SG_WANT_FILE,     /* The body, whatever it is. */
    SG_WANT_ANY_BODY, /* The same, also that of an error. */
    SG_WANT_HEAD,     /* The status, by a HEAD request. */
    SG_WANT_STATUS,   /* The same, by a GET that is broken off. */
} SgWant;

typedef struct {
    const char *url;
    SgWant want;
    size_t limit;
    char **headers;       /* Lines for this request alone, or NULL. Those that the user gave win. */
    void *owner;          /* Comes back with the response. */
    const char *form;     /* Encoded fields to POST, or NULL. */
    bool is_trusted;      /* As for sg_guard_applies. */
    char **cookies;       /* The lines of a cookie file to begin with, or NULL. */
    bool is_internal;     /* It goes to the site, and so may carry the start URL's tokens. */
    const char *method;   /* NULL for the usual one. */
    bool is_cross_origin; /* A page of another origin sends it, so it carries no credentials. */
    const SgResponse *document; /* For a browser: the page as it was served, with its body. */
    SgWantedFiles files;        /* With SG_WANT_PAGE: the body of these too. */
} SgTransferRequest;

typedef struct {
    SgResponse *response;
    void *owner;
    char **cookies;      /* A new list of those that its jar now holds; NULL for none. */
    int64_t retry_after; /* Seconds that the server asked for, or 0. */
    bool timed_out;
    bool unreachable; /* No such host, or nothing listens there. */
} SgTransferResult;

typedef struct {
    /* Copies what it needs of the request. */
    void (*start)(void *self, const SgTransferRequest *request);
    /* Moves the transfers on, waiting at most `microseconds` for one of them or for `wake`. It is
     * NULL if a transfer ends as it starts: such a transport burdens no server, and is not paced.
     */
    void (*work)(void *self, int64_t microseconds);
    /* Safe on any thread. NULL where `work` is. */
    void (*wake)(void *self);
    /* False if no transfer has ended. */
    bool (*take)(void *self, SgTransferResult *result);
    void (*free)(void *self);
} SgTransportType;

typedef struct {
    const SgTransportType *type;
    void *self;
} SgTransport;
