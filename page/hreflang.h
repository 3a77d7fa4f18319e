/* The values of hreflang: "x-default", or a language with an optional script and region. */
#pragma once

#include <stdbool.h>

bool sg_hreflang_is_valid(const char *code);

/* What a common mistake such as "en_US", "en-UK" or "jp" stands for, as a new string; or NULL. */
char *sg_hreflang_corrected(const char *code);
