/* The addresses and crawl options that the web interface accepts: none that names a file, a secret
 * or a command. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether the crawl option of that name is one of those. */
bool sg_web_allows_option(const char *name);

/* What the forms call such an option; NULL for any other. */
const char *sg_web_option_label(const char *name);

/* If `field` is `include` or `exclude`, fails at it unless each line is a regular expression. */
bool sg_web_check_url_patterns(const char *field, const char *text, GError **error);

/* A new source for a crawl that is sure to be read as a web address, and never as a folder. */
char *sg_web_address(const char *typed, GError **error);
