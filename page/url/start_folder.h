/* The folder in which a crawl starts, and to which `stay-in-folder` keeps it. */
#pragma once

#include <stdbool.h>

/* A new string that ends in a slash. "/docs" is taken for a folder, since the root would confine
 * nothing. */
char *sg_start_folder(const char *url);

/* Whether `path`, which may have a query, lies in such a folder or is its name without the slash.
 */
bool sg_path_is_in_folder(const char *path, const char *folder);
