/* The Content-Type that a static host sends for a file. */
#pragma once

#include <stdbool.h>

/* By the extension of the last segment of `path`; NULL unless that is a known one. */
const char *sg_media_type_of(const char *path);

bool sg_is_html_file(const char *path);
