#include "page/robots_tag.h"

#include "page/strings.h"

#include <glib.h>

bool sg_robots_tag_has(const char *directives, const char *directive) {
    if (sg_list_has_word(directives, directive))
        return true;
    /* In "max-image-preview: none" the word is a value. */
    return sg_list_has_word(directives, "none") &&
           g_regex_match_simple("preview\\s*:\\s*none(*SKIP)(*FAIL)|\\bnone\\b", directives,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}
