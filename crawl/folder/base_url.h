/* Where a folder is published, going by what its files say. */
#pragma once

#include "crawl/folder/sample.h"

/* A new URL that ends in a slash. It has the made-up origin where only the path is known. `source`
 * is set to what shows it, such as "its sitemap". NULL if nothing does. */
char *sg_infer_base_url(const SgFiles *files, const GArray *sample, const char **source);
