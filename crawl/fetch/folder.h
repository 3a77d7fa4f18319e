/* A folder of HTML, answering as the static host that would publish it. */
#pragma once

#include "crawl/fetch/transport.h"
#include "page/url/public_url.h"

typedef struct SgFolder SgFolder;

/* `base_url` is the resolved public address of the folder. If it is NULL, it is inferred. */
SgFolder *sg_folder_open(const char *path, const char *base_url, GError **error);
void sg_folder_free(SgFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgFolder, sg_folder_free)

/* It ends in a slash, and has the made-up origin unless the real one is known. */
const char *sg_folder_base_url(const SgFolder *folder);

/* The name that the home page's meta elements give the site, or NULL. */
const char *sg_folder_site_name(const SgFolder *folder);

/* Strings that tell the user what was inferred, and which rules are followed. */
const GPtrArray *sg_folder_notices(const SgFolder *folder);

/* Whether it answers for pages that are no files, as the host of a single-page application does. */
bool sg_folder_has_fallback(const SgFolder *folder);

/* The new URL of a file, named relative to the folder. */
char *sg_folder_url(const SgFolder *folder, const char *file);

/* Whether the folder answers for a path on its origin. */
bool sg_folder_covers(const SgFolder *folder, const char *path);

/* Gives the URL of a page the site's usual spelling: "a/" for "a/index.html", and one of "a" and
 * "a.html" for both. */
void sg_folder_fold(const SgFolder *folder, GString *url);

/* Never serves a file from outside the folder. Only a request for a page may get the fallback. */
SgResponse *sg_folder_get(const SgFolder *folder, const char *url, SgWant want, size_t limit);

/* The new URLs of the pages that none of `known_urls` names, in order. */
GPtrArray *sg_folder_list_others(const SgFolder *folder, const GPtrArray *known_urls);
