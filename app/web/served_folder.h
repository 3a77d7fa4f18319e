/* The served folder. The browser names files relative to it, and can name nothing outside it. */
#pragma once

#include "graph/table.h"

/* Beside the store of an unfinished crawl, a file with this suffix keeps the form that started it.
 */
#define SG_WEB_CRAWL_FIELDS ".request"

/* The new path of `name` within `root`, whether or not it exists. It is an error if a part of the
 * name is empty, hidden, a dot segment or a symbolic link. */
char *sg_web_path(const char *root, const char *name, GError **error);

/* A new name for a file at the top of `root`, as close to `preferred` as is safe, that no file and
 * no crawl there uses: STEM.EXTENSION, STEM-2.EXTENSION and so on. */
char *sg_web_unused_name(const char *root, const char *preferred, const char *extension);

/* A new table of the files that the interface can use, three folders deep: `name`, `kind` (store,
 * archive, or unfinished for a crawl begun here, under its store's name), `bytes` and `time`. */
SgTable *sg_web_list_files(const char *root);

/* A new copy of a message, with paths relative to `root` and options spelled as flags. */
char *sg_web_message(const char *root, const char *text);
