/* The directives of a robots `meta` element or an X-Robots-Tag header. */
#pragma once

#include <stdbool.h>

/* Whether they hold `directive`, such as "noindex", or "none". `directives` may be NULL. */
bool sg_robots_tag_has(const char *directives, const char *directive);

/* Those directives of one X-Robots-Tag header that hold for `agent`, as a new string. A name with a
 * colon, as in "GPTBot: noindex", confines what follows it to the agent of that name. */
char *sg_robots_header_for(const char *header, const char *agent);
