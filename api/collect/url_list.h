/* Lists of URLs that the user supplies: a text file, a spreadsheet's column, or an earlier store.
 */
#pragma once

#include "graph/readers/url_table.h"

/* The URLs of a store come as paths, so that they can be tried on a site at another address. */
SgUrlTable *sg_url_list_read(const char *path, GError **error);

/* Appends the web addresses in a file, with or without their schemes, to the NULL-terminated
 * `*seeds`, which may be NULL. Sets `remark` to a new string or NULL, as in an SgUrlColumn. */
bool sg_seeds_read(const char *path, char ***seeds, char **remark, GError **error);
