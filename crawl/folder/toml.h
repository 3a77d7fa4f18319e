/* TOML, as far as a host's configuration needs it. Debian 12 has parsers only for C++. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* A new object. Values other than strings, decimal integers, booleans, arrays and tables become
 * null. The error names the line. */
json_t *sg_toml_parse(const char *text, GError **error);
