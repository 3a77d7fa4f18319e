/* The host and path of a site's URL, which may also be a bare path or any imported label. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Whether it is an http or https URL. It may be NULL. */
bool sg_is_web_address(const char *url);

/* Both point into the URL, but for the path "/" of one that ends at its host. */
typedef struct {
    const char *host;   /* With its port. */
    size_t host_length; /* 0 without a scheme; then the path is the whole text. */
    const char *path;   /* With its query. */
} SgAddress;

SgAddress sg_address_of(const char *url);

/* The URL for display, in a new string. Its percent-escapes are decoded if the result is valid
 * UTF-8. */
char *sg_decoded_url(const char *url);

/* The part of `url` without its scheme, "www.", last slash or index file, which people often leave
 * out. It points into `url`, and has `length` bytes. */
const char *sg_loose_url_key(const char *url, size_t *length);
