/* Small jobs on strings that GLib does not do, or does slowly. */
#pragma once

#include <stdbool.h>

/* Whether a list such as "noindex, follow" holds `word`, in any letter case. `list` may be NULL. */
bool sg_list_has_word(const char *list, const char *word);

/* A GHashFunc for strings that is faster than g_str_hash on those as long as URLs. */
unsigned sg_string_hash(const void *string);

/* A new copy of `lines` with spaces between them, for a message. */
char *sg_on_one_line(const char *lines);
