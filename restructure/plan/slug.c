#include "restructure/plan/slug.h"

#include <glib.h>
#include <string.h>

char *sg_slug_of(const char *name) {
    g_autofree char *lower = g_utf8_strdown(name, -1);
    g_autofree char *ascii = g_str_to_ascii(lower, "C");
    g_auto(GStrv) words =
        g_regex_split_simple("[^\\pL\\pM\\pN]+", strchr(ascii, '?') ? lower : ascii, 0, 0);
    g_autoptr(GString) slug = g_string_new(NULL);
    for (char **word = words; *word; word++)
        g_string_append_printf(slug, "%s%s", slug->len > 0 && **word ? "-" : "", *word);
    return g_uri_escape_string(slug->str, NULL, FALSE);
}
