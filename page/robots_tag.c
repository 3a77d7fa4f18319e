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

char *sg_robots_header_for(const char *header, const char *agent) {
    static const char with_values[] =
        "max-snippet max-image-preview max-video-preview unavailable_after";
    GString *directives = g_string_new(NULL);
    g_auto(GStrv) items = g_strsplit(header, ",", -1);
    bool applies = true;
    for (char **item = items; *item; item++) {
        const char *directive = g_strchug(*item);
        size_t length = strcspn(directive, ": \t");
        const char *after = directive + length + strspn(directive + length, " \t");
        g_autofree char *name = g_strndup(directive, length);
        if (*after == ':' && !sg_list_has_word(with_values, name)) {
            applies =
                g_ascii_strcasecmp(name, agent) == 0 || sg_list_has_word("robots all *", name);
            directive = after + 1;
        }
        if (applies)
            g_string_append_printf(directives, "%s,", directive);
    }
    return g_string_free(directives, FALSE);
}
