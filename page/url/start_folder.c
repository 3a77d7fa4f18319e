#include "page/url/start_folder.h"

#include "page/url/url.h"

#include <string.h>

char *sg_start_folder(const char *url) {
    SgUrlParts parts = sg_url_split(url);
    g_autofree char *path = g_strndup(parts.path, (size_t)(parts.query - parts.path));
    char *name = strrchr(path, '/') + 1;
    if (name == path + 1 && *name && !strchr(name, '.'))
        return g_strconcat(path, "/", NULL);
    *name = '\0';
    return g_steal_pointer(&path);
}

bool sg_path_is_in_folder(const char *path, const char *folder) {
    size_t length = strlen(folder) - 1;
    return strncmp(path, folder, length) == 0 && strchr("/?", path[length]);
}
