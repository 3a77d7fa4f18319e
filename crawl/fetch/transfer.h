/* The receiving end of one transfer: what to keep of it, when to break it off, how it ended. */
#pragma once

#include "crawl/fetch/transport.h"

#include <curl/curl.h>

typedef struct {
    CURL *easy;
    struct curl_slist *headers; /* Of the request. */
    SgResponse *response;
    void *owner;
    SgWant want;
    SgWantedFiles files;
    size_t limit;
    const GPtrArray *secret_values; /* A header that repeats one is not kept. */

    bool has_headers;
    bool satisfied;           /* All that is wanted has come, however the transfer ends. */
    const char *refusal;      /* Why its address must not be asked; or NULL. */
    const char *site_address; /* Behind a proxy: what the host's name resolves to here. */
    struct curl_slist *route; /* What holds a proxied request to that address. */
    size_t drained;
    int64_t last_data;
    char error[CURL_ERROR_SIZE];
} SgTransfer;

SgTransfer *sg_transfer_new(const char *url, SgWant want, size_t limit);
void sg_transfer_free(SgTransfer *transfer);

/* Hands over the response of a transfer that libcurl ended with `code`. */
SgTransferResult sg_transfer_finish(SgTransfer *transfer, CURLcode code, double timeout);
