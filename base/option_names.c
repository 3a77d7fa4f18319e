#include "base/option_names.h"

#include <glib.h>

static char *replace(const char *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

char *sg_options_as_flags(const char *message) {
    return replace(message, SG_OPTION_PATTERN, "--\\1");
}

char *sg_flags_as_options(const char *text) {
    return replace(text, "(?<![^ (])--([a-z][a-z-]+)", "`\\1`");
}

char *sg_without_option_advice(const char *message) {
    return replace(message,
                   " \\([^()]*" SG_OPTION_PATTERN "[^()]*\\)|; [^;()]*" SG_OPTION_PATTERN "[^;()]*",
                   "");
}
