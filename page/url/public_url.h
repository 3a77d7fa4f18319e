/* A folder without a public address is crawled under a made-up origin, which no output shows. */
#pragma once

#include "page/url/url.h"

#include <string.h>

#define SG_MADE_UP_ORIGIN "https://folder.invalid"

/* `url` without that origin. */
static inline const char *sg_public_url(const char *url) {
    return sg_url_has_origin(url, SG_MADE_UP_ORIGIN) ? url + strlen(SG_MADE_UP_ORIGIN) : url;
}

/* The reverse, as a new string. */
static inline char *sg_url_with_origin(const char *url) {
    return g_strconcat(*url == '/' ? SG_MADE_UP_ORIGIN : "", url, NULL);
}
