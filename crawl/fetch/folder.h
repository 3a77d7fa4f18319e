/* A folder of HTML, answering as the web server that would publish it. */
#pragma once

#include "crawl/public_url.h"
#include "crawl/response.h"

typedef struct SgFolder SgFolder;

/* `base_url` is the resolved public address of the folder, or NULL. */
SgFolder *sg_folder_open(const char *path, const char *base_url, GError **error);
void sg_folder_free(SgFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgFolder, sg_folder_free)

/* The new URL of a file, named relative to the folder. */
char *sg_folder_url(const SgFolder *folder, const char *file);

/* Whether a path on the folder's origin lies under its address. */
bool sg_folder_covers(const SgFolder *folder, const char *path);

/* Turns "dir/index.html" into "dir/". */
void sg_folder_fold(const SgFolder *folder, GString *url);

/* Never reads outside the folder. Unless `any_body`, reads only what may be a page. */
SgResponse *sg_folder_get(const SgFolder *folder, const char *url, bool any_body, size_t limit);

/* The new URLs of the HTML files that none of `known_urls` names, in order. */
GPtrArray *sg_folder_list_others(const SgFolder *folder, const GPtrArray *known_urls);
