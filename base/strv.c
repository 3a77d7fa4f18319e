#include "base/strv.h"

#include <glib.h>

void sg_strv_take(char ***list, char *text) {
    size_t length = *list ? g_strv_length(*list) : 0;
    *list = g_renew(char *, *list, length + 2);
    (*list)[length] = text;
    (*list)[length + 1] = NULL;
}

void sg_strv_extend(char ***list, char *const *texts) {
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    if (*list)
        g_strv_builder_addv(all, (const char **)*list);
    if (texts)
        g_strv_builder_addv(all, (const char **)texts);
    g_strfreev(*list);
    *list = g_strv_builder_end(all);
}
