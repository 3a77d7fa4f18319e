#include "graph/address.h"

#include <glib.h>
#include <string.h>

bool sg_is_web_address(const char *url) {
    return url && (g_str_has_prefix(url, "http://") || g_str_has_prefix(url, "https://"));
}

SgAddress sg_address_of(const char *url) {
    if (!sg_is_web_address(url))
        return (SgAddress){url, 0, url};
    const char *host = url + strcspn(url, ":") + strlen("://");
    size_t length = strcspn(host, "/?#");
    return (SgAddress){host, length, host[length] == '/' ? host + length : "/"};
}

char *sg_decoded_url(const char *url) {
    g_autofree char *decoded = g_uri_unescape_string(url, NULL);
    return decoded && g_utf8_validate(decoded, -1, NULL) ? g_steal_pointer(&decoded)
                                                         : g_strdup(url);
}

static const char *after_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : text;
}

const char *sg_loose_url_key(const char *url, size_t *length) {
    static const char *const endings[] = {"/", "/index.html", "/index.htm", "/index.php"};
    url = after_prefix(after_prefix(after_prefix(url, "http://"), "https://"), "www.");
    *length = strlen(url);
    const char *last_slash = memrchr(url, '/', *length);
    for (size_t i = 0; last_slash && i < G_N_ELEMENTS(endings); i++)
        if (strcmp(last_slash, endings[i]) == 0)
            *length = (size_t)(last_slash - url);
    return url;
}
