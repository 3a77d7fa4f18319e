/* GML and Pajek write awkward characters as references such as "&#34;". */
#pragma once

#include <glib.h>

/* Sets `decoded` to `text` with each such reference replaced. */
void sg_decode_references(GString *decoded, const char *text);
