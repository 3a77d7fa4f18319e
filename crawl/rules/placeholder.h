/* Pages that stand in for a whole site: maintenance, a bot check, a web server's welcome. */
#pragma once

/* What a title or heading shows its page to be, such as "a maintenance page"; or NULL. The text
 * must be valid UTF-8. */
const char *sg_placeholder_by_wording(const char *text);

/* The same by the path that a site's start redirects to. */
const char *sg_placeholder_by_path(const char *path);
