/* JSON as sites and their engines write it. */
#pragma once

#include <jansson.h>

/* Parses the first value in `text`; NULL if there is none. It accepts what JavaScript and Python
 * write and jansson refuses: NULs, halves of surrogate pairs and bytes that are no UTF-8 become
 * U+FFFD, and all numbers are reals. */
json_t *sg_json_parse(const char *text, size_t length);
