/* What the user adds to a site in the browser. It lies beside the store, in STORE.files/, as
 * ordinary files that the commands read too. */
#pragma once

#include "app/web/request.h"
#include "app/web/served_folder.h"

#define SG_WEB_CRAWL_FORM "crawl.json"
#define SG_WEB_SECTIONS "sections.txt"
#define SG_WEB_WEIGHT "weight.txt"
#define SG_WEB_DECISIONS "redirects"
#define SG_WEB_PLAN_EXTENSION ".txt"

/* The new path of the store that the request names in `field`. It is an error if there is none. */
char *sg_web_store_path(const char *root, const SgWebRequest *request, const char *field,
                        GError **error);

/* The new path of a file of `store`, as sg_web_path checks it. `folder` may be NULL. */
char *sg_site_file_path(const char *root, const char *store, const char *folder, const char *name,
                        GError **error);

/* Both are of the `plan` of the `store` that the request names. Each line of the text ends in a
 * line feed. */
char *sg_web_plan_path(const char *root, const SgWebRequest *request, GError **error);
char *sg_web_plan_text(const char *root, const SgWebRequest *request, GError **error);

/* The paths of the store's traffic data, as a new list; NULL if it has none. */
char **sg_site_data_files(const char *root, const char *store);

/* A new string that changes with the store, its sections, its data or its weight. */
char *sg_site_files_version(const char *path);

/* Gives a new crawl the sections and the data of an earlier one. */
bool sg_site_files_copy(const char *root, const char *from_store, const char *to_store,
                        GError **error);

/* Removes a file, or a folder with all that it holds. It is no error if there is none. */
bool sg_remove_tree(const char *path, GError **error);

/* Replaces the file, making its folders. */
bool sg_save_text(const char *path, const char *text, GError **error);
