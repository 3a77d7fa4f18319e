/* Suggests a page for a mistyped URL. */
#pragma once

#include "graph/site.h"

/* The URL of one of the pages among `urls`, or NULL if there is none. If `typed` begins with a
 * slash, only paths are compared. */
const char *sg_nearest_page(const SgUrlRecord *urls, uint32_t count, const char *typed);
