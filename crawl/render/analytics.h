/* Requests that add nothing to a page, and might count the crawl as a visitor. */
#pragma once

#include <stdbool.h>

/* Whether a resolved URL is that of a well-known analytics or advertising service. */
bool sg_is_analytics_url(const char *url);

/* Whether it names an image, a font, sound or video. Scripts can fetch those too. */
bool sg_is_media_url(const char *url);
