/* Squeezed text has its white space collapsed, as a browser shows it: each run becomes one space,
 * and there is none at the ends. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Appends to the text that begins at `start` in `buffer`. No-break spaces and controls count as
 * white space; soft hyphens and zero-width spaces are left out. */
void sg_squeeze_append(GString *buffer, size_t start, const char *text, size_t length);

/* Ends that text, cut to at most `max_length` bytes, with a NUL. Returns its length. */
size_t sg_squeeze_end(GString *buffer, size_t start, size_t max_length);
