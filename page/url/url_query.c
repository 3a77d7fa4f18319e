#include "page/url/url_query.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

char **sg_query_parameters(const char *path) {
    const char *query = strchr(path, '?');
    return g_strsplit(query ? query + 1 : "", "&", -1);
}

char **sg_query_names(const char *path) {
    char **names = sg_query_parameters(path);
    for (char **name = names; *name; name++)
        (*name)[strcspn(*name, "=")] = '\0';
    return names;
}

bool sg_path_adds_parameters(const char *path, const char *shorter) {
    size_t length = strcspn(shorter, "?");
    if (strncmp(path, shorter, length) != 0 || path[length] != '?')
        return false;
    g_auto(GStrv) parameters = sg_query_parameters(path);
    g_auto(GStrv) required = sg_query_parameters(shorter);
    for (char **parameter = required; *parameter; parameter++)
        if (!g_strv_contains((const char *const *)parameters, *parameter))
            return false;
    return g_strv_length(parameters) > g_strv_length(required);
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static char *with_sorted_parameters(const char *path, char **parameters) {
    qsort((void *)parameters, g_strv_length(parameters), sizeof *parameters, compare_strings);
    g_autofree char *query = g_strjoinv("&", parameters);
    return g_strdup_printf("%.*s?%s", (int)strcspn(path, "?"), path, query);
}

/* Bad escapes stay as they are. */
static char *unescaped(const char *text) {
    char *plain = g_uri_unescape_string(text, NULL);
    return plain ? plain : g_strdup(text);
}

char *sg_normalized_path(const char *path) {
    g_auto(GStrv) parameters = sg_query_parameters(path);
    for (char **parameter = parameters; *parameter; parameter++) {
        g_autofree char *written = g_strdelimit(*parameter, "+", ' ');
        *parameter = unescaped(written);
    }
    g_autofree char *without_query = g_strndup(path, strcspn(path, "?"));
    g_autofree char *plain = unescaped(without_query);
    return with_sorted_parameters(plain, parameters);
}

char *sg_path_without_values(const char *path) {
    g_auto(GStrv) names = sg_query_names(path);
    return with_sorted_parameters(path, names);
}
