/* http and https URLs, resolved as the WHATWG URL Standard says. */
#pragma once

#include "page/url/url_escape.h"

#include <glib.h>
#include <stdbool.h>

/* Places in a resolved URL. Each part runs up to the next, and an absent one is empty:
 *
 *     https://  name:secret@  example.org  :8443  /a/b  ?q=1   #top
 *               credentials   host         port   path  query  fragment */
typedef struct {
    const char *credentials;
    const char *host;
    const char *port;
    const char *path;
    const char *query;
    const char *fragment;
} SgUrlParts;

SgUrlParts sg_url_split(const char *url);

/* Sets `url` to what a browser makes of `reference`, which is UTF-8. `base` is a resolved URL or
 * NULL. `encoding` is that of the linking page, which the query is sent in; NULL means UTF-8.
 * False if the result is not a valid http or https URL. */
bool sg_url_resolve(GString *url, const char *reference, const char *base, const char *encoding);

/* "scheme://host:port" of a resolved URL, as a new string. */
char *sg_url_origin(const char *url);

/* Its host as a new string; without its port, or with it if one is written. */
char *sg_url_host(const char *url);
char *sg_url_host_and_port(const char *url);

/* Its port, whether or not it is written. */
unsigned sg_url_port(const char *url);

/* Whether `url`, which has no credentials, lies on `origin`. */
bool sg_url_has_origin(const char *url, const char *origin);

/* Points into `host`. */
const char *sg_without_www(const char *host);
