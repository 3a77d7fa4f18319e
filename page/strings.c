#include "page/strings.h"

#include <glib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

unsigned sg_string_hash(const void *string) {
    return (unsigned)XXH3_64bits(string, strlen(string));
}

bool sg_list_has_word(const char *list, const char *word) {
    static const char separators[] = " \t\r\n\f,";
    while (list && *(list += strspn(list, separators))) {
        size_t length = strcspn(list, separators);
        if (length == strlen(word) && g_ascii_strncasecmp(list, word, length) == 0)
            return true;
        list += length;
    }
    return false;
}

char *sg_on_one_line(const char *lines) {
    return g_strchomp(g_strdelimit(g_strdup(lines), "\n", ' '));
}
