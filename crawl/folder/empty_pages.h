/* HTML files without content of their own: the shell of an application, and redirects. */
#pragma once

#include "crawl/folder/files.h"

/* The file that the host of a single-page application serves for every route: "200.html",
 * "index.html", or NULL if the folder holds no such application. */
const char *sg_find_fallback(const SgFiles *files);

/* Whether a file only sends the visitor on, as the aliases that generators write do. */
bool sg_is_redirect_stub(const SgFiles *files, const char *name);
