/* Lists of sites that users bring to a discovery. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Appends the addresses in a file to the NULL-ended `*seeds`, which may be NULL. It has one on each
 * line, with or without a scheme, perhaps in a spreadsheet's column. */
bool sg_seeds_read(const char *path, char ***seeds, GError **error);
