/* The directives of a robots `meta` element or an X-Robots-Tag header. */
#pragma once

#include <stdbool.h>

/* Whether they hold `directive`, such as "noindex", or "none". `directives` may be NULL. */
bool sg_robots_tag_has(const char *directives, const char *directive);
